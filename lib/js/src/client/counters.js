/** @import { Event, State } from '../types.js' */
import { isTicking } from '../timeline/timeline.js';

/** Follows the state, and counts what is played. Times are local, in nanoseconds. */
export class Counters {
  /** @type {State} */
  state = 'stopped';
  beats = 0;
  bars = 0;
  elapsed = 0;
  #period;
  #countedUntil = -Infinity;
  /** Counted past a pause that was learnt late, and owed from the time to come. */
  #overcounted = 0;

  /** @param {number} period The counters start afresh each time that they have run this long. */
  constructor(period) {
    this.#period = period;
  }

  reset() {
    this.beats = this.bars = this.elapsed = this.#overcounted = 0;
  }

  /** @type {(event: Event, due: number) => void} */
  countEvent({ type, state }, due) {
    this.countTimeUntil(due);
    if (type === 'beat') ++this.beats;
    if (type === 'bar') ++this.bars;
    if (type !== 'state') return;
    if (isTicking(this.state)) this.#overcounted += this.#countedUntil - due;
    if (this.state === 'stopped') this.reset();
    this.state = state;
    this.#countedUntil = due;
  }

  /** @param {number} time */
  countTimeUntil(time) {
    const step = time - this.#countedUntil;
    if (step <= 0) return;
    if (isTicking(this.state)) {
      const repaid = Math.min(this.#overcounted, step);
      this.#overcounted -= repaid;
      this.elapsed += step - repaid;
    }
    this.#countedUntil = time;
    if (this.elapsed >= this.#period) {
      const over = this.elapsed % this.#period;
      this.reset();
      this.elapsed = over;
    }
  }
}
