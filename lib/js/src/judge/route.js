// The way that the song took through its positions, laid end to end as play time. All in whole nanoseconds.
//
// Play time is real time with the pauses left out. A press just before a loop wraps is thus simply early for
// the first note of the next pass, and a window is as wide at any practice speed.
import { clamp, longestDuration, scaled } from '../time/units.js';

/**
 * A stretch of the song at one speed, with `to` left out.
 * @typedef {object} Leg
 * @property {number} from
 * @property {number} to
 * @property {number} anchor The position at play time `anchorTime`.
 * @property {number} anchorTime
 * @property {number} speed
 * @property {boolean} jumped False when it goes on from the leg before, at another speed.
 */

/** @typedef {{leg: number, position: number, time: number}} Place */

/**
 * @param {Leg} leg
 * @param {number} position
 */
export function timeOf(leg, position) {
  return leg.anchorTime + scaled(position - leg.anchor, 1 / leg.speed);
}

export class Route {
  /** @param {number} from */
  constructor(from) {
    /** @type {Leg[]} */
    this.legs = [{ from, to: Infinity, anchor: 0, anchorTime: 0, speed: 1, jumped: true }];
  }

  get last() {
    return this.legs.length - 1;
  }

  /** @param {number} leg */
  earliest(leg) {
    return leg === 0 ? -longestDuration : this.legs[leg].from;
  }

  /**
   * `position` on the unbroken stretch that leg `leg` is part of, or else the nearest end of that.
   * @param {number} leg
   * @param {number} position
   * @returns {Place}
   */
  locate(leg, position) {
    const { legs } = this;
    while (position < legs[leg].from && !legs[leg].jumped) --leg;
    while (position >= legs[leg].to && leg < this.last && !legs[leg + 1].jumped) ++leg;
    // A press before play begins can be early for the first note.
    const inside = clamp(position, this.earliest(leg), legs[leg].to);
    return { leg, position: inside, time: timeOf(legs[leg], inside) };
  }

  /**
   * When a hold that starts in leg `leg` is over, and whether the song jumped away before its end.
   * @param {number} leg
   * @param {number} end
   */
  endOf(leg, end) {
    const place = this.locate(leg, end);
    return { time: place.time, cut: end >= this.legs[place.leg].to };
  }

  /**
   * Ends the last leg at `at`, which must be in it, and goes on from `to`. Returns the play time of that.
   * @param {number} at
   * @param {number} to
   * @param {number} speed
   * @param {boolean} jumped
   */
  turn(at, to, speed, jumped) {
    const leg = this.legs[this.last];
    leg.to = at;
    const time = clamp(timeOf(leg, at), -longestDuration, longestDuration);
    this.legs.push({ from: to, to: Infinity, anchor: to, anchorTime: time, speed, jumped });
    return time;
  }
}
