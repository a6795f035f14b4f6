/** @import { Division, Fraction } from '../types.js' */
import { listOf } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes, toUtf8 } from '../text.js';

/** @typedef {{name: string, beats: Fraction}} ExactDivision */

export const maxDivisions = 256;
const longestName = 64;
const largestTerm = 1e12;
const mostPerBeat = 192;

/**
 * The simplest fraction that rounds to `value`, so that the third tick of `1 / 3` is exactly on the beat.
 * @param {number} value
 * @returns {Fraction}
 */
function fractionOf(value) {
  let before = { numerator: 1, denominator: 0 };
  let best = { numerator: Math.floor(value), denominator: 1 };
  for (let rest = value; Math.abs(best.numerator / best.denominator - value) > value * 1e-9 && value > 0;) {
    rest = 1 / (rest % 1);
    const term = Math.floor(rest);
    const numerator = term * best.numerator + before.numerator;
    const denominator = term * best.denominator + before.denominator;
    before = best;
    best = { numerator, denominator };
  }
  return best;
}

/**
 * @param {readonly Division[] | undefined} given
 * @returns {ExactDivision[]}
 */
export function checkedDivisions(given) {
  const divisions = listOf(given, 'the divisions');
  if (divisions.length > maxDivisions)
    throw new TactusError(`there may be at most ${maxDivisions} divisions`);
  return divisions.map(({ name, beats }, index) => {
    const refusal = (/** @type {string} */ cause) => new TactusError(`division ${inQuotes(name)} ${cause}`);
    if (typeof name !== 'string' || name === '' || toUtf8(name).length > longestName) {
      throw refusal(`needs a name of 1 to ${longestName} bytes`);
    }
    if (divisions.findIndex((other) => other.name === name) < index) throw refusal('is named twice');
    const { numerator, denominator } = typeof beats === 'number' ? fractionOf(beats) : { ...beats };
    const inRange = [numerator, denominator].every(
      (term) => Number.isInteger(term) && term >= 1 && term <= largestTerm,
    );
    if (!inRange || numerator * mostPerBeat < denominator) {
      throw refusal(`needs a number of beats that is at least 1/${mostPerBeat}`);
    }
    return { name, beats: { numerator, denominator } };
  });
}
