// Which tick of a division a press is for, on the way that the song takes through its loops and seeks.
// Positions and durations are whole nanoseconds of song time.
import { fromSeconds, millisecond } from '../time/units.js';
import { firstTickFrom, never, tickPosition } from '../timeline/ticks.js';
import { isShift, isWrap } from './jumps.js';

/** @import { Event, Fraction, SongTime } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */

/** @typedef {{count: number, position: number}} Tick */
/**
 * One tick on one pass. `spacing` is to its neighbour on the side of the press.
 * @typedef {Tick & {epoch: number, pass: number, error: number, spacing: number}} PressedTick
 */
/**
 * The music from one seek or wrap to the next: how many seeks came before it, the length of all the wraps
 * before it, and the ends of the jump that began it.
 * @typedef {{epoch: number, pass: number, seeks: number, unwound: number, from: number, to: number}} Lap
 */

const keptLaps = 32;
/** A loop that is cut to whole samples can end this far after the tick that it begins with. */
const hair = millisecond;
/** How far the beat of live music may move and still be the same beat under another number. */
const largestDrift = 30 * millisecond;
/** In ticks: how far to look past those that a warp leaves out. */
const farthestBack = 4096;

export class BeatTicks {
  #division;
  /** @type {Lap[]} The latest few, newest first. Never empty. */
  #laps = [{ epoch: 0, pass: 0, seeks: 0, unwound: 0, from: 0, to: 0 }];

  /** @param {Fraction} division */
  constructor(division) {
    this.#division = division;
  }

  /**
   * A frame's events may be given more than once.
   * @param {readonly Event[]} events
   */
  follow(events) {
    for (const event of events) {
      if (event.type !== 'jump' || isShift(event)) continue;
      const { epoch, pass } = event;
      const from = fromSeconds(event.from);
      if (this.#laps.some((lap) => lap.epoch === epoch && lap.pass === pass && lap.from === from)) continue;
      const lap = { ...this.#laps[0], epoch, pass, from, to: fromSeconds(event.position) };
      if (isWrap(event)) lap.unwound += from - lap.to;
      else ++lap.seeks;
      if (this.#laps.unshift(lap) > keptLaps) this.#laps.pop();
    }
  }

  /**
   * None for a pass whose wrap no frame has told of. An epoch that began with no jump goes on with a lap.
   * @param {PressedTick} tick
   */
  #lapOf({ epoch, pass }) {
    return this.#laps.find((lap) =>
      lap.epoch === epoch ? lap.pass === pass : lap.epoch < epoch && pass === 0,
    );
  }

  /** @type {(map: Grid, position: number) => Tick | null} */
  #firstFrom(map, position) {
    const count = firstTickFrom(map, this.#division, position);
    return count === never ? null : { count, position: tickPosition(map, this.#division, count) };
  }

  /** @type {(map: Grid, position: number) => Tick | null} */
  #lastBefore(map, position) {
    const next = this.#firstFrom(map, position);
    for (let back = 1; next && back <= farthestBack; ++back) {
      const tick = this.#firstFrom(map, tickPosition(map, this.#division, next.count - back));
      if (tick && tick.position < position) return tick;
    }
    return null;
  }

  /** @type {(map: Grid, time: SongTime) => PressedTick | null} */
  nearest(map, time) {
    const { epoch, pass } = time;
    const position = fromSeconds(time.position);
    const previous = this.#lastBefore(map, position);
    const next = this.#firstFrom(map, position);
    if (!previous || !next) return null;
    let before = { ...previous, pass, error: position - previous.position };
    let after = { ...next, pass, error: position - next.position };

    // A loop is known from its first wrap on, and its ticks then go round with it.
    const loop = this.#laps.find((lap) => lap.epoch === epoch && lap.pass > 0);
    if (loop) {
      const length = loop.from - loop.to;
      const first = this.#firstFrom(map, loop.to);
      const last = this.#lastBefore(map, loop.from - hair);
      if (!first || !last || first.count > last.count) return null;
      if (after.count > last.count)
        after = { ...first, pass: pass + 1, error: position - length - first.position };
      if (pass > 0 && before.count < first.count)
        before = { ...last, pass: pass - 1, error: position + length - last.position };
    }
    return { ...(before.error <= -after.error ? before : after), epoch, spacing: before.error - after.error };
  }

  /**
   * Whether the two are heard as one, as the end of a loop and its beginning are.
   * @type {(one: PressedTick, other: PressedTick) => boolean}
   */
  isSame(one, other) {
    let unwound = 0;
    if (one.epoch !== other.epoch || one.pass !== other.pass) {
      const lap = this.#lapOf(one);
      const otherLap = this.#lapOf(other);
      if (!lap || !otherLap || lap.seeks !== otherLap.seeks) return false;
      unwound = lap.unwound - otherLap.unwound;
    }
    const apart = Math.abs(one.position - other.position + unwound);
    const spacing = Math.min(one.spacing, other.spacing);
    // A change of tempo moves a tick that is still to come.
    if (one.count === other.count && unwound === 0) return apart < spacing;
    return apart < Math.min(Math.trunc(spacing / 4), largestDrift);
  }
}
