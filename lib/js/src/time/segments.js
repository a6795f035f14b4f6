// The stretches that a tempo map is made of, and the values that they may hold.
/** @import { Meter } from '../types.js' */
import { numberIn, wholeIn } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes, parseNumber } from '../text.js';
import { clamp } from './units.js';

/** @typedef {'run' | 'stop' | 'delay' | 'warp'} SegmentKind */
/** @typedef {{start: number, quarter: number, bpm: number, kind: SegmentKind}} TempoSegment */
/** @typedef {{bar: number, beat: number, quarter: number, meter: Meter, barLength: number}} MeterSegment */

export const maxSegments = 1_000_000;
/** Two routes to one musical place differ by rounding alone: places this close, in quarters, are the same. */
export const samePlace = 1e-9;
export const largestCount = 1e12;

/** @param {number} value */
export const floorCount = (value) => Math.floor(clamp(value, -largestCount, largestCount)) || 0;
/** @param {Meter} meter */
export const beatLength = (meter) => 4 / meter.unit;
/** @param {Meter} meter */
export const barLength = (meter) => (4 * meter.beats) / meter.unit;
/**
 * A bar that is no whole number of beats long ends with a short one.
 * @param {MeterSegment} segment
 */
export const beatsInBar = (segment) =>
  Math.max(1, Math.ceil(segment.barLength / beatLength(segment.meter) - 1e-6));

/** @param {unknown} bpm */
export const checkedBpm = (bpm) => numberIn(bpm, 'a BPM', 1e-6, 1e15);
/** @param {unknown} quarter */
export const checkedQuarter = (quarter) => numberIn(quarter, 'a place in quarter notes', -1e10, 1e10);
/** @param {unknown} length */
export const checkedBarLength = (length) => numberIn(length, "a bar's length in quarter notes", 1e-7, 1e4);

/**
 * @param {Meter | string} meter As `{beats: 3, unit: 4}` or `'3/4'`.
 * @returns {Meter}
 */
export function checkedMeter(meter) {
  if (typeof meter === 'object' && meter !== null) {
    const checked = (/** @type {number} */ number) => wholeIn(number, 'each number of a metre', 1, 1024);
    return { beats: checked(meter.beats), unit: checked(meter.unit) };
  }
  const parts = String(meter).split('/').map(parseNumber);
  if (parts.length !== 2 || !parts.every(Number.isInteger))
    throw new TactusError(`${inQuotes(meter)} is not a metre, like 3/4`);
  if (parts.some((number) => number < 1 || number > 1024))
    throw new TactusError(`both numbers of a metre must be from 1 to 1024, not ${parts.join('/')}`);
  return { beats: parts[0], unit: parts[1] };
}
