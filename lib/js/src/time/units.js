// Inside the library, times are whole nanoseconds in Numbers, rounded as the C++ library rounds them.
// That is exact for 104 days, so a clock's own readings are counted from a recent origin.

export const millisecond = 1e6;
export const second = 1e9;
/** Conversions saturate here, at 36 years. */
export const longestDuration = 2 ** 60;
/** Of what a caller may state, in seconds. */
export const furthestPosition = 1e9;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * The nearest whole nanosecond, halves away from zero. Not-a-number gives zero.
 * @param {number} nanoseconds
 */
export function whole(nanoseconds) {
  const size = Math.min(Math.round(Math.abs(nanoseconds)), longestDuration);
  return (nanoseconds < 0 ? -size : size) || 0;
}

/** @param {number} seconds */
export const fromSeconds = (seconds) => whole(seconds * second);
/** @param {number} milliseconds */
export const fromMilliseconds = (milliseconds) => whole(milliseconds * millisecond);
/** @param {number} nanoseconds */
export const toSeconds = (nanoseconds) => nanoseconds / second;
/** @param {number} nanoseconds */
export const toMilliseconds = (nanoseconds) => nanoseconds / millisecond;
/** @type {(nanoseconds: number, factor: number) => number} */
export const scaled = (nanoseconds, factor) => whole(nanoseconds * factor);
