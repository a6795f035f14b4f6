// Where the ticks of a beat or a division fall on a tempo map.
/** @import { Fraction } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
/** @import { Timeline } from './timeline.js' */
import { floorCount, largestCount } from '../time/segments.js';
import { millisecond } from '../time/units.js';

export const oneBeat = { numerator: 1, denominator: 1 };
/** A count that no map reaches: there are no more ticks. */
export const never = largestCount;

/** @type {(map: Grid, beats: Fraction, count: number) => number} */
const quartersOf = (map, beats, count) => map.quartersOf((count * beats.numerator) / beats.denominator);
/** @type {(map: Grid, beats: Fraction, quarters: number) => number} */
const countAt = (map, beats, quarters) => (map.beatsOf(quarters) * beats.denominator) / beats.numerator;
/** @type {(map: Grid, beats: Fraction, count: number) => number} */
export const tickPosition = (map, beats, count) => map.positionAt(quartersOf(map, beats, count));

/**
 * `count`, or the first tick after it that the map does not leave out.
 * @type {(map: Grid, beats: Fraction, count: number) => number}
 */
export function tickingFrom(map, beats, count) {
  // Each round passes at least one stretch with no ticks.
  for (let round = 0; round <= map.tempos.length && count < never; ++round) {
    const quarters = quartersOf(map, beats, count);
    const ticking = map.nextTicking(quarters);
    if (ticking === null) break;
    if (ticking === quarters) return count;
    count = Math.max(count + 1, 0 - floorCount(1e-6 - countAt(map, beats, ticking)));
  }
  return never;
}

/**
 * The count of the first tick that is at or after `position` and not left out.
 * @type {(map: Grid, beats: Fraction, position: number) => number}
 */
export function firstTickFrom(map, beats, position) {
  // Start from just before: a warp at `position` has ticks on both of its sides.
  let count = floorCount(countAt(map, beats, map.quartersAt(position - 2)));
  const mostTicksInTwoNanoseconds = 8;
  for (let tried = 0; tried < mostTicksInTwoNanoseconds; ++tried, ++count) {
    count = tickingFrom(map, beats, count);
    if (count === never || tickPosition(map, beats, count) >= position) break;
  }
  return count;
}

/**
 * A loop that is cut to whole samples can end a hair after a tick, which is then the one at its beginning.
 * @type {(timeline: Timeline, beats: Fraction, tick: number) => boolean}
 */
export function doublesFirstTick({ loop, tempo }, beats, tick) {
  if (!loop || tick >= loop.end || tick < loop.end - millisecond) return false;
  const first = firstTickFrom(tempo, beats, loop.begin);
  return first !== never && tickPosition(tempo, beats, first) < Math.min(loop.begin + millisecond, tick);
}
