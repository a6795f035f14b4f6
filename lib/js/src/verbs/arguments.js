/** @import { Command } from '../client/command.js' */
import { TactusError } from '../error.js';
import { inQuotes, numberText, parseNumber } from '../text.js';

/** @typedef {Pick<Command, 'verb' | 'arguments'>} Words */

/** @param {string | number} value */
export const argumentText = (value) =>
  typeof value === 'string' || value === (value | 0) ? String(value) : numberText(value);

/** @type {(command: Words, index: number, what: string) => string} */
export function textArgument(command, index, what) {
  if (index >= command.arguments.length) throw new TactusError(`${command.verb} needs ${what}`);
  return argumentText(command.arguments[index]);
}

/**
 * A number may be given as text.
 * @type {(command: Words, index: number, what: string, low: number, high: number) => number}
 */
export function numberArgument(command, index, what, low, high) {
  const text = textArgument(command, index, what);
  const value = parseNumber(text);
  if (value >= low && value <= high) return value;
  throw new TactusError(`${command.verb} needs ${what} from ${low} to ${high}, not ${inQuotes(text)}`);
}

/** @type {typeof numberArgument} */
export function countArgument(command, index, what, low, high) {
  const value = numberArgument(command, index, what, low, high);
  if (Number.isInteger(value)) return value;
  const text = inQuotes(textArgument(command, index, what));
  throw new TactusError(`${command.verb} needs ${what} as a whole number, not ${text}`);
}

/** @param {Words} command */
export function switchArgument(command) {
  const text = argumentText(command.arguments[0] ?? 'on');
  if (text === 'on' || text === '1') return true;
  if (text === 'off' || text === '0') return false;
  throw new TactusError(`${command.verb} needs on or off, not ${inQuotes(text)}`);
}

/** @param {number} bpm One that a user may set. */
export function checkBpm(bpm) {
  if (!(bpm >= 1 && bpm <= 1000))
    throw new TactusError(`the BPM must be from 1 to 1000, not ${numberText(bpm)}`);
}
