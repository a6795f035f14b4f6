/** @param {number} points */
export const pointsText = (points) => points.toLocaleString('en-US');

/**
 * Rounded down, so that only a flawless play has 100%.
 * @param {number} accuracy
 */
export const accuracyText = (accuracy) => `${(Math.floor(accuracy * 1000 + 1e-9) / 10).toFixed(1)}%`;

/** @param {number} seconds */
export function errorText(seconds) {
  const ms = Math.round(seconds * 1000);
  return ms === 0 ? 'on time' : `${Math.abs(ms)} ms ${ms < 0 ? 'early' : 'late'}`;
}
