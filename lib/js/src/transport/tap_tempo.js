import { fromSeconds, millisecond, toSeconds } from '../time/units.js';

const bounce = 100 * millisecond;
const longestGap = 2500 * millisecond;
const mostTaps = 16;

/** @typedef {{beat: number, period: number}} Tapped `beat` is the last tap, as the fitted line has it. */

/** Finds a tempo in the times of a run of taps. */
export class TapTempo {
  /** @type {number[]} */
  #taps = [];

  /**
   * Gives a result from the second tap of a run on. A long gap, or a tap far off the beat, starts a new run.
   * @type {(time: number) => Tapped | null}
   */
  tap(time) {
    const taps = this.#taps;
    if (taps.length > 0) {
      const last = taps[taps.length - 1];
      const gap = time - last;
      if (gap < bounce) return null;
      const usual = taps.length > 1 ? (last - taps[0]) / (taps.length - 1) : gap;
      if (gap > longestGap || Math.abs(gap - usual) > usual / 3) taps.length = 0;
    }
    if (taps.push(time) > mostTaps) taps.shift();
    if (taps.length < 2) return null;

    // Least squares of time on the tap's number.
    const middle = (taps.length - 1) / 2;
    let mean = 0;
    let covariance = 0;
    let variance = 0;
    taps.forEach((tap, index) => {
      const seconds = toSeconds(tap - time);
      mean += seconds / taps.length;
      covariance += (index - middle) * seconds;
      variance += (index - middle) ** 2;
    });
    const period = covariance / variance;
    return { beat: time + fromSeconds(mean + period * middle), period: fromSeconds(period) };
  }
}
