import { scaled } from './units.js';

/** How one clock reads on another: a straight line through an anchor. */
export class ClockLine {
  /** `drift` is how much faster the second clock runs: 1e-6 is one part in a million. */
  constructor(from = 0, to = 0, drift = 0) {
    this.from = from;
    this.to = to;
    this.drift = drift;
  }

  /** @param {number} time */
  forward(time) {
    return this.to + (time - this.from) + scaled(time - this.from, this.drift);
  }

  /** @param {number} time */
  backward(time) {
    return this.from + (time - this.to) - scaled(time - this.to, this.drift / (1 + this.drift));
  }
}
