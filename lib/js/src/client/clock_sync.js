/** @import { Sample } from './clock_fit.js' */
import { ClockLine } from '../time/clock_line.js';
import { countWhile } from '../time/search.js';
import { clamp, fromSeconds, millisecond, scaled, second, toSeconds } from '../time/units.js';
import { finestStep, fitClock } from './clock_fit.js';

/** Long enough to measure drift well, short enough that a crystal's drift is constant. */
const windowLength = 64 * second;
const mostSamples = 1536;
const samplesToLock = 12;
const errorToLock = 250e-6;
/** A link too rough to reach that error locks on this many samples, and its uncertainty tells the rest. */
const samplesToLockAnyway = 96;
/** A crystal's drift wanders with its temperature. */
const wander = 1e-6;
const fastestPings = 10 * millisecond;
const wantedError = 25e-6;

/** The daemon's clock as seen from here, from ping times alone. It reads no clock. */
export class ClockSync {
  line = new ClockLine();
  locked = false;
  /** A typical recent one. */
  roundTrip = 0;
  /** @type {Sample[]} By time. */
  #samples = [];
  #contradictions = 0;
  /** In seconds, at the newest sample. */
  #offsetError = 0;
  #driftError = 0;
  /** How far a typical recent round trip is above the least. */
  #jitter = 0;

  get hasEstimate() {
    return this.#samples.length > 0;
  }

  /**
   * `sent` and `returned` are local times, and the other two the daemon's.
   * @type {(sent: number, received: number, answered: number, returned: number) => void}
   */
  add(sent, received, answered, returned) {
    // An answer before its question, on either clock: one of the timestamps is wrong.
    if (returned < sent || answered < received) return;
    // Browsers coarsen their clock, so that a quick exchange can seem to take less than no time.
    const above = received - sent;
    const sample = { time: sent, above, below: Math.min(answered - returned, above) };
    if (this.#contradicts(sample)) {
      // One such sample is a bad timestamp. Three running mean that a clock has stepped, as after a sleep.
      if (++this.#contradictions < 3) return;
      this.#samples = [];
      this.line = new ClockLine();
      this.locked = false;
    }
    this.#contradictions = 0;
    const samples = this.#samples;
    samples.splice(
      countWhile(samples, ({ time }) => time <= sent),
      0,
      sample,
    );
    while (
      samples.length > mostSamples ||
      (samples.length > samplesToLock && this.#observed() > windowLength)
    ) {
      samples.shift();
    }
    this.#fit();
    this.locked ||=
      samples.length >= (this.#offsetError <= errorToLock ? samplesToLock : samplesToLockAnyway);
  }

  /**
   * One standard deviation, growing while no exchange comes.
   * @param {number} now
   */
  uncertainty(now) {
    if (!this.hasEstimate) return 0;
    return fromSeconds(
      this.#offsetError + (this.#driftError + wander) * Math.abs(toSeconds(now - this.line.from)),
    );
  }

  /**
   * No longer than keeps the estimate tight on this link.
   * @param {number} pace The daemon's wish, which only a clean link can afford.
   */
  pingInterval(pace) {
    if (!this.locked || this.#contradictions > 0) return fastestPings;
    // The error is about the jitter over the number of samples in the window.
    const forJitter = scaled(windowLength, wantedError / Math.max(toSeconds(this.#jitter), finestStep));
    const steady = clamp(forJitter, 50 * millisecond, Math.max(second, pace));
    // Drift is known only over the time observed, so slow down by degrees.
    return clamp(this.#observed() / (this.#offsetError > wantedError / 2 ? 200 : 2), fastestPings, steady);
  }

  #observed() {
    return this.#samples[this.#samples.length - 1].time - this.#samples[0].time;
  }

  /** @param {Sample} sample */
  #contradicts({ time, above, below }) {
    const offset = this.line.forward(time) - time;
    // Some browsers' clocks go in steps of a whole millisecond.
    const allowed = millisecond + 4 * this.uncertainty(time);
    return this.hasEstimate && (offset > above + allowed || offset < below - allowed);
  }

  #fit() {
    const samples = this.#samples;
    const { time, above } = samples[samples.length - 1];
    const fit = fitClock(samples, this.line.drift);
    const enough = samples.length >= samplesToLock;
    this.line = new ClockLine(
      time,
      time + above + fromSeconds(fit.offset + (enough ? fit.lean : 0)),
      fit.drift,
    );
    this.#driftError = fit.driftError;
    // With too few samples to show their spread, all that is known is that the offset is in the corridor.
    this.#offsetError = Math.max(fit.offsetError, enough ? 0 : fit.corridor / 2);
    const recent = samples.slice(-5).map((sample) => sample.above - sample.below);
    this.roundTrip = recent.sort((a, b) => a - b)[recent.length >> 1];
    this.#jitter = Math.max(this.roundTrip - fromSeconds(fit.corridor), 0);
  }
}
