// The way that the song is going to take: round its loop, and through the jumps that are known.
// Times are in nanoseconds.
/** @import { ClockLine } from '../time/clock_line.js' */
/** @import { Loop, LoopPlace, Timeline, Turn } from './timeline.js' */
import { longestDuration, millisecond, second } from '../time/units.js';
import { countsIn, isTicking, placeAfter, runAt, runTo, timeAfter } from './timeline.js';

/**
 * The song plays from `from` up to `to`, which is left out, so many times running.
 * @typedef {object} Stretch
 * @property {number} from
 * @property {number} to
 * @property {number} passes
 * @property {boolean} countsIn Its notes and cues are not played.
 * @property {number | null} due When `from` first sounds, if the music is running to it.
 * @property {number} rate
 */
/** @typedef {{stretch: number, pass: number, position: number}} Spot One turn of a position. */

const maxStretches = 16;
/** A loop that nothing ends is followed for so many passes. */
const maxPasses = 100;
/** A note can still be hit for about this long, and is still on the screen. */
const justPassed = 250 * millisecond;
/** No game draws further ahead. */
const farOff = 8 * second;

/** @type {(timeline: Timeline, after: Timeline) => boolean} */
const leavesSong = ({ leg, chart }, after) =>
  after.leg !== leg && (after.chart !== chart || after.state === 'stopped');

/** @type {(turn: Turn, before: Timeline) => Timeline} */
const timelineOf = (turn, before) => ({
  ...before,
  ...turn,
  since: timeAfter(before, turn.previousRun),
  rate: isTicking(turn.state) ? (before.rate / before.speed) * turn.speed : 0,
  entry: null,
});

export class Way {
  /** @type {Stretch[]} */
  stretches = [];
  /** @type {Loop | null} The loop that the song has just been round. */
  #wrapped = null;

  /**
   * From `place` in `current`, which is one of `history`. `clock` gives the times at which the player hears.
   * @type {(history: readonly Timeline[], current: Timeline, place: LoopPlace, clock: ClockLine) => Way}
   */
  static from(history, current, { pass, position }, clock) {
    const way = new Way();
    way.#wrapped = pass > 0 ? current.loop : null;
    let timeline = current;
    let run = runTo(current, pass, position);
    for (const after of history.slice(history.indexOf(current) + 1)) {
      const until = after.epoch === timeline.epoch + 1 ? after.previousRun : runAt(timeline, after.since);
      if (!way.#addRuns(timeline, run, until, clock) || leavesSong(timeline, after)) return way;
      // Drawing can be a little past the start of an epoch that was learnt late.
      run = after.jump ? 0 : Math.max(run - until, 0);
      timeline = after;
    }
    for (const turn of timeline.turns) {
      if (!way.#addRuns(timeline, run, turn.previousRun, clock) || turn.state === 'stopped') return way;
      timeline = timelineOf(turn, timeline);
      run = 0;
    }
    way.#addRuns(timeline, run, longestDuration, clock);
    return way;
  }

  /**
   * The next turn of a position. The end of a stretch counts, if the position has no other.
   * @type {(position: number) => Spot | null}
   */
  next(position) {
    const inside = this.stretches.findIndex(({ from, to }) => position >= from && position < to);
    const stretch = inside >= 0 ? inside : this.stretches.findIndex(({ to }) => position === to);
    return stretch < 0 ? null : { stretch, pass: 0, position };
  }

  /**
   * The turn that a game means when it draws a position: the next, unless the last is the nearer and either has
   * only just passed or the next is far off. The last is in stretch 0, and in pass -1 if before a wrap.
   * @type {(position: number) => Spot | null}
   */
  nearest(position) {
    const ahead = this.next(position);
    if (this.stretches.length === 0) return ahead;
    const inThisPass = position < this.stretches[0].from;
    const wrapped = this.#wrapped;
    if (!inThisPass && !(wrapped && position >= wrapped.begin && position < wrapped.end)) return ahead;
    const behind = { stretch: 0, pass: inThisPass ? 0 : -1, position };
    if (!ahead) return behind;
    const [since, until] = [-this.timeTo(behind), this.timeTo(ahead)];
    return since < until && (since <= justPassed || until > farOff) ? behind : ahead;
  }

  /** @param {Spot} spot */
  followsJump({ stretch, pass }) {
    const before = this.stretches.slice(0, stretch);
    return pass > 0 || before.some(({ passes, to }, i) => passes > 1 || to !== this.stretches[i + 1].from);
  }

  /**
   * Adds up `measure` along the way to `spot`.
   * @type {(spot: Spot, measure: (from: number, to: number) => number) => number}
   */
  sumTo({ stretch, pass, position }, measure) {
    const { from } = this.stretches[stretch];
    if (pass < 0 && this.#wrapped)
      return measure(this.#wrapped.end, position) + measure(from, this.#wrapped.begin);
    let sum = measure(from, position);
    for (let i = 0; i <= stretch; ++i) {
      const passes = i === stretch ? pass : this.stretches[i].passes;
      if (passes > 0) sum += measure(this.stretches[i].from, this.stretches[i].to) * passes;
    }
    return sum;
  }

  /** @param {Spot} spot */
  timeTo(spot) {
    return this.sumTo(spot, (from, to) => to - from);
  }

  /**
   * Adds what an epoch plays between two runs. False if the way cannot be followed past that.
   * @type {(timeline: Timeline, run: number, until: number, clock: ClockLine) => boolean}
   */
  #addRuns(timeline, run, until, clock) {
    const { loop, rate } = timeline;
    while (run < until) {
      if (this.stretches.length === maxStretches) return false;
      const place = placeAfter(timeline, run);
      const from = place.position;
      const counts = countsIn(timeline, place);
      const last = from + (until - run);
      const to = Math.min(last, loop?.end ?? last, counts ? Number(timeline.entry) : last);
      const isWhole = !counts && from === loop?.begin && to === loop.end;
      const passes = isWhole ? Math.min(Math.floor((until - run) / (to - from)), maxPasses) : 1;
      const due = rate > 0 ? clock.backward(timeAfter(timeline, run)) : null;
      this.stretches.push({ from, to, passes, countsIn: counts, due, rate: rate * (1 + clock.drift) });
      if (passes === maxPasses) return false;
      run = to === last ? until : run + (to - from) * passes;
    }
    return true;
  }
}
