import { millisecond, scaled, second } from '../time/units.js';

/**
 * How long a player's position may stand still while its music runs. Players move it in steps of 3 to 250 ms,
 * and some in bursts, so this is learnt from the last five to ten seconds of playing.
 */
export class Patience {
  #longest = 0;
  #before = 200 * millisecond;
  #left = 500 * millisecond;

  get usual() {
    return Math.max(this.#longest, this.#before);
  }

  get most() {
    return scaled(this.usual, 1.5) + 25 * millisecond;
  }

  /**
   * The position was seen to stand for `stood`, in a step that took `step`.
   * @type {(stood: number, step: number) => void}
   */
  learn(stood, step) {
    this.#longest = Math.max(this.#longest, stood);
    this.#left -= step;
    if (this.#left > 0) return;
    this.#before = this.#longest;
    this.#longest = 0;
    this.#left = 5 * second;
  }
}
