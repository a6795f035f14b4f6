// Finding a player's offsets from their taps.
import { fromSeconds, scaled, toMilliseconds, toSeconds, whole } from '../time/units.js';

/** @import { Frame, SongTime } from '../types.js' */
/** @import { Suggestion } from './types.js' */

const widestSpread = fromSeconds(0.03);

/** @param {number} nanoseconds */
const wholeMilliseconds = (nanoseconds) => Math.round(toMilliseconds(nanoseconds));

/**
 * Collects taps and suggests how much to add to one offset: `audio` for taps by ear, `visual` for taps by
 * eye with the sound off, `input` for another controller, `song` for the hits of one song.
 */
export class Calibrator {
  /** @readonly */
  static fewestTaps = 24;

  /** @type {number[]} In nanoseconds. */
  #errors = [];

  /**
   * A tap on a beat. The first is taken to mean the nearest beat, so use beats longer than twice the lag.
   * @param {Pick<Frame, 'tempo'>} frame
   * @param {SongTime} time
   * @returns {number | null} Its error, or null while nothing plays.
   */
  tap({ tempo }, time) {
    if (!time.playing) return null;
    const position = fromSeconds(time.position);
    // Taps about half a beat late must not be split between two beats.
    const lag = scaled(this.#errors[0] ?? 0, time.speed);
    const beat = whole(tempo.beatsAt(toSeconds(position - lag)));
    const error = scaled(position - fromSeconds(tempo.positionAt(beat)), 1 / time.speed);
    this.#errors.push(error);
    return toSeconds(error);
  }

  /**
   * An error that is known, such as a judgement's.
   * @param {number} error In seconds. Positive is late.
   */
  add(error) {
    this.#errors.push(fromSeconds(error));
  }

  /** @returns {number} */
  taps() {
    return this.#errors.length;
  }

  /** @returns {Suggestion} */
  suggest() {
    const count = this.taps();
    if (count < Calibrator.fewestTaps) {
      return {
        change: null,
        spread: 0,
        refusal: `${Calibrator.fewestTaps} taps are needed, and there are ${count}`,
      };
    }
    const errors = this.#errors.map(toSeconds);
    const mean = errors.reduce((sum, error) => sum + error / count, 0);
    const variance = errors.reduce((sum, error) => sum + ((error - mean) * (error - mean)) / count, 0);
    const spread = fromSeconds(Math.sqrt(variance));
    if (spread > widestSpread) {
      const figures = `${wholeMilliseconds(spread)} ms is above ${wholeMilliseconds(widestSpread)} ms`;
      return {
        change: null,
        spread: toSeconds(spread),
        refusal: `the taps are too uneven: their spread of ${figures}`,
      };
    }
    const sorted = [...this.#errors].sort((a, b) => a - b);
    const median = Math.trunc((sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2) + 0;
    return { change: toSeconds(median), spread: toSeconds(spread), refusal: '' };
  }
}
