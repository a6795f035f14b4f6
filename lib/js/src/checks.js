// JavaScript passes anything anywhere, so what C++ refuses to compile is refused here.
import { TactusError } from './error.js';
import { inQuotes } from './text.js';

/** @param {unknown} value */
const shown = (value) => (typeof value === 'number' ? String(value) : inQuotes(value));

/** @type {(value: unknown, what: string, low: number, high: number) => number} */
export function numberIn(value, what, low, high) {
  if (typeof value === 'number' && value >= low && value <= high) return value;
  throw new TactusError(`${what} must be a number from ${low} to ${high}, not ${shown(value)}`);
}

/** @type {(value: unknown, what: string, low: number, high: number) => number} */
export function wholeIn(value, what, low, high) {
  if (Number.isInteger(value) && Number(value) >= low && Number(value) <= high) return Number(value);
  throw new TactusError(`${what} must be a whole number from ${low} to ${high}, not ${shown(value)}`);
}

/**
 * An absent list is an empty one.
 * @template Item
 * @param {readonly Item[] | null | undefined} items
 * @param {string} what
 * @returns {readonly Item[]}
 */
export function listOf(items, what) {
  if (items == null) return [];
  if (Array.isArray(items) && items.every((item) => item != null)) return items;
  throw new TactusError(`${what} must be a list with no gaps`);
}

/**
 * Refuses a misspelt option, which would otherwise do nothing in silence.
 * @param {unknown} options
 * @param {string[]} names
 */
export function checkOptions(options, names) {
  const known = names.join(', ');
  if (typeof options !== 'object' || options === null) {
    throw new TactusError(`the options must be an object with some of ${known}, not ${shown(options)}`);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new TactusError(`there is no option ${inQuotes(unknown)}; there are ${known}`);
}
