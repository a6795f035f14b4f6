// Where a player is, from reports that may be stale but are never ahead. Times are in nanoseconds.
import { clamp, millisecond, scaled, second, toSeconds } from '../time/units.js';
import { fastestPlayer, slowestPlayer } from '../verbs/limits.js';

/** @typedef {{time: number, position: number, doubt: number}} Peak */
/** @typedef {{time: number, position: number, pace: number}} Line */

const tenth = 100 * millisecond;
const keptPeaks = 320;
/** Over less time, the reports' steps hide a drift. */
const longEnoughForDrift = 8 * second;
/** No two clocks differ by more, so a larger difference is one of speed. */
const largestDrift = 0.002;

/** A slip shows at once if so many peaks are staler than frames can explain, */
const shortRun = 3;
/** and a small one once so many have stayed this far from the line. */
const longRun = 30;
const nearTheLine = 4 * millisecond;

/** @type {(line: Line, peak: Peak) => number} */
const below = (line, peak) => line.position + scaled(peak.time - line.time, line.pace) - peak.position;
/** @type {(from: Peak, to: Peak) => number} */
const paceBetween = (from, to) => toSeconds(to.position - from.position) / toSeconds(to.time - from.time);

/**
 * The lowest straight line that no report is above. It keeps the best report of each tenth of a second for half
 * a minute, and forgets those from before a slip or a change of speed, which show as a run of reports that all
 * lie well below the line.
 */
export class Envelope {
  /** The pace without the drift. It keeps its value while the estimate only wavers. */
  speed = 1;
  /** @type {Peak[]} */
  #peaks = [];
  /** Of the tenth of a second that is under way. */
  #best = { time: 0, position: 0, doubt: 0 };
  #tenthBegan = 0;
  #line = { time: 0, position: 0, pace: 1 };
  /** To these peaks, and not kept from earlier ones. */
  #paceIsFitted = false;
  #scatter = 3 * millisecond;
  /** @type {number | null} */
  #toldSpeed = null;

  /** Song seconds in a second: the speed, and the drift of the player's clock. */
  get pace() {
    return this.#line.pace;
  }

  /** @param {number} time */
  at(time) {
    return this.#line.position + scaled(time - this.#line.time, this.pace);
  }

  /** @param {number} position */
  timeOf(position) {
    return this.#line.time + scaled(position - this.#line.position, 1 / this.pace);
  }

  /**
   * Forgets every report but this one, and keeps the pace.
   * @type {(time: number, position: number) => void}
   */
  restart(time, position) {
    this.#peaks = [];
    this.#best = { time, position, doubt: tenth / 2 };
    this.#tenthBegan = time;
    this.#line = { time, position, pace: this.pace };
    this.#paceIsFitted = false;
  }

  /**
   * `doubt` is how stale the report can be from the timing of frames alone.
   * @type {(time: number, position: number, doubt: number) => void}
   */
  add(time, position, doubt) {
    const peak = { time, position, doubt: Math.min(doubt, tenth / 2) };
    // A player that falls behind fast has slowed down, which cannot wait.
    const isFar = below(this.#line, peak) > scaled(peak.doubt, this.pace) + tenth / 2;
    if (time - this.#tenthBegan >= (isFar ? tenth / 4 : tenth)) {
      if (this.#peaks.length === keptPeaks) this.#peaks.shift();
      this.#peaks.push(this.#best);
      this.#best = peak;
      this.#tenthBegan = time;
      this.#noteScatter();
      this.#fit();
      this.#settleSpeed();
    } else if (below(this.#line, peak) <= below(this.#line, this.#best)) {
      this.#best = peak;
    }
    if (below(this.#line, peak) < 0) this.#line = { time, position, pace: this.pace };
  }

  /**
   * The player says that it has this speed from `time` on, or no longer says.
   * @type {(time: number, told: number | null) => void}
   */
  tellSpeed(time, told) {
    const speed = told === null ? null : clamp(told, slowestPlayer, fastestPlayer);
    const before = this.#toldSpeed;
    this.#toldSpeed = speed;
    if (speed === null) return;
    // While the speed slides, it is published only in steps.
    if (speed === before || Math.abs(speed / this.speed - 1) > 2 * largestDrift) this.speed = speed;
    if (speed === before || (before === null && Math.abs(this.pace / speed - 1) <= largestDrift)) return;
    const pace = before === null ? speed : (this.pace / before) * speed;
    // The sound takes its new speed only with its next buffer. After a small change, the peaks still hold.
    if (Math.abs(pace - this.pace) > 0.02) {
      this.restart(time, this.at(time));
      this.#best.position -= tenth;
    }
    for (const peak of [...this.#peaks, this.#best])
      peak.position += scaled(peak.time - time, pace - this.pace);
    this.#line = { time, position: this.at(time), pace };
  }

  get #last() {
    return this.#peaks[this.#peaks.length - 1];
  }

  get #isLong() {
    return this.#last.time - this.#peaks[0].time >= longEnoughForDrift;
  }

  #noteScatter() {
    if (this.#peaks.length < 3) return;
    const [first, middle, last] = this.#peaks.slice(-3);
    const chord = { time: first.time, position: first.position, pace: paceBetween(first, last) };
    // One slip must not make the next harder to see.
    const off = Math.min(Math.abs(below(chord, middle)), 2 * this.#scatter + 2 * millisecond);
    this.#scatter += scaled(off - this.#scatter, 1 / 16);
  }

  #fit() {
    for (;;) {
      if (!this.#paceIsFitted && !this.#isLong) {
        const steady = this.#restingOnPeaks(this.pace);
        if (!this.#latestRunBelow(steady)) {
          this.#line = steady;
          return;
        }
      }
      const best = this.#restingOnPeaks(this.#paceOfHull());
      const run = this.#latestRunBelow(best);
      this.#paceIsFitted = !run;
      if (!run) {
        this.#line = best;
        return;
      }
      // A run at the end is where the player has fallen behind; any other is from before it went ahead.
      this.#peaks.splice(0, run.end === this.#peaks.length ? run.begin : run.end);
    }
  }

  /** @param {number} pace */
  #restingOnPeaks(pace) {
    const line = { time: this.#last.time, position: this.#last.position, pace };
    for (const peak of this.#peaks) line.position -= Math.min(below(line, peak), 0);
    return line;
  }

  /**
   * Of all the lines above the peaks, the one that is nearest to them on average lies on their upper hull, along
   * the edge that spans the middle of their time.
   */
  #paceOfHull() {
    /** @type {Peak[]} */
    const hull = [];
    for (const peak of this.#peaks) {
      for (let top = hull.length - 1; top > 0; --top) {
        if (paceBetween(hull[top - 1], hull[top]) > paceBetween(hull[top], peak)) break;
        hull.pop();
      }
      hull.push(peak);
    }
    if (hull.length < 2) return this.pace;
    const middle = hull[0].time + scaled(this.#last.time - hull[0].time, 0.5);
    let edge = 1;
    while (hull[edge].time < middle) ++edge;
    const pace = paceBetween(hull[edge - 1], hull[edge]);
    if (this.#toldSpeed === null) return clamp(pace, slowestPlayer, fastestPlayer);
    return clamp(pace, this.#toldSpeed * (1 - largestDrift), this.#toldSpeed * (1 + largestDrift));
  }

  /**
   * Peaks that are next to each other, with `end` left out.
   * @type {(line: Line) => {begin: number, end: number} | null}
   */
  #latestRunBelow(line) {
    let [far, apart] = [0, 0];
    for (let begin = this.#peaks.length - 1; begin >= 0; --begin) {
      const peak = this.#peaks[begin];
      const depth = below(line, peak);
      far = depth > scaled(peak.doubt, line.pace) + 2 * this.#scatter + 3 * millisecond ? far + 1 : 0;
      apart = depth > nearTheLine ? apart + 1 : 0;
      if (far === shortRun) return { begin, end: begin + shortRun };
      if (apart === longRun && this.#isLong) return { begin, end: begin + longRun };
    }
    return null;
  }

  #settleSpeed() {
    if (this.#toldSpeed !== null) return;
    const round = Math.floor(this.pace * 20 + 0.5) / 20;
    if (Math.abs(this.pace / round - 1) <= largestDrift) this.speed = round;
    else if (Math.abs(this.pace / this.speed - 1) > 2 * largestDrift)
      this.speed = Math.floor(this.pace * 1000 + 0.5) / 1000;
  }
}
