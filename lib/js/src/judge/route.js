// The way that the song took through its positions, laid end to end as play time. All in whole nanoseconds.
//
// Play time is real time with the pauses left out. A press just before a loop wraps is thus simply early for
// the first note of the next pass, and a window is as wide at any practice speed. A seek leaves a gap in play
// time, which no window reaches across.
import { clamp, longestDuration, scaled } from '../time/units.js';

/** @import { JumpAction } from './types.js' */
/** @typedef {{action: JumpAction | 'count-in', to: number} | {action: 'speed', speed: number}} Turn */

/**
 * A stretch of the song at one speed, with `to` left out.
 * @typedef {object} Leg
 * @property {number} from
 * @property {number} to
 * @property {number} anchor The position at play time `anchorTime`.
 * @property {number} anchorTime
 * @property {number} speed
 * @property {Turn['action']} turn How it began.
 * @property {number} turnTime When the leg before it ended.
 * @property {boolean} jumped False when it goes on from the leg before.
 * @property {number} pass A pass goes on through shifts, count-ins and changes of speed.
 * @property {JumpAction} passTurn How the pass began.
 * @property {number} listsFrom The pass has already been by the notes before this.
 * @property {number} countsFrom The notes before this are in a count-in.
 */

/** @typedef {{leg: number, position: number, time: number}} Place */

/**
 * @param {Leg} leg
 * @param {number} position
 */
export function timeOf(leg, position) {
  return leg.anchorTime + scaled(position - leg.anchor, 1 / leg.speed);
}

/** @param {Turn['action']} action */
export const isSeek = (action) => action === 'seek-keep' || action === 'seek-rejudge';

const wholePass = { listsFrom: -longestDuration, countsFrom: -longestDuration };

export class Route {
  /** @param {number} from */
  constructor(from) {
    /** @type {Leg[]} */
    this.legs = [
      {
        from,
        to: Infinity,
        anchor: 0,
        anchorTime: 0,
        speed: 1,
        turn: 'wrap',
        turnTime: 0,
        jumped: true,
        pass: 0,
        passTurn: 'wrap',
        ...wholePass,
      },
    ];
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
   * Whether the song was sought away after leg `leg` and before play time `time`.
   * @param {number} leg
   * @param {number} time
   */
  isInterrupted(leg, time) {
    while (++leg < this.legs.length && this.legs[leg].turnTime < time) {
      if (isSeek(this.legs[leg].turn)) return true;
    }
    return false;
  }

  /**
   * Ends the last leg at `at`, which must be in it, and begins the next. Returns the play time of that end.
   * @param {number} at
   * @param {Turn} turn
   * @param {number} gap What a seek leaves.
   */
  turn(at, turn, gap) {
    const leg = this.legs[this.last];
    const turnTime = clamp(timeOf(leg, at), -longestDuration, longestDuration);
    const anchorTime = turnTime + (isSeek(turn.action) ? gap : 0);
    const next = { ...leg, from: at, anchor: at, anchorTime, turn: turn.action, turnTime, jumped: false };
    leg.to = at;
    if (turn.action === 'speed') {
      next.speed = turn.speed;
    } else if (turn.action === 'count-in') {
      next.countsFrom = turn.to;
    } else {
      Object.assign(next, { from: turn.to, anchor: turn.to, jumped: true });
      if (turn.action === 'shift') next.listsFrom = Math.max(next.listsFrom, at);
      else Object.assign(next, { pass: leg.pass + 1, passTurn: turn.action, ...wholePass });
    }
    this.legs.push(next);
    return turnTime;
  }
}
