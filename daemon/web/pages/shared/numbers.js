// Fields for numbers. A browser's own drops a comma in some languages, and so reads 92,5 as 925.
import { clearRefusal, notify } from './notice.js';

/**
 * @typedef {object} Range
 * @property {number} low
 * @property {number} high
 * @property {string} what As in "a tempo".
 * @property {boolean} [whole]
 */

/** NaN unless it is one plain number, with a point or a comma. @param {string} text */
function parseDecimal(text) {
  const plain = text.normalize('NFKC').trim().replace('−', '-').replace(',', '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** Seconds, or minutes and seconds as in 1:02,5. @param {string} text */
export function parseTime(text) {
  const [, sign, hours = 0, minutes, seconds] =
    /^\s*([-−]?)(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d*)?)\s*$/.exec(text) ?? [];
  if (!seconds) return parseDecimal(text);
  return (sign ? -1 : 1) * (3600 * Number(hours) + 60 * Number(minutes) + parseDecimal(seconds));
}

/** @type {(seconds: number, decimals?: number) => string} */
export function clockText(seconds, decimals = 0) {
  const scale = 10 ** decimals;
  const size = Math.abs(decimals === 0 ? Math.floor(seconds) : Math.round(seconds * scale) / scale);
  const rest = (size % 60).toFixed(decimals).padStart(decimals === 0 ? 2 : decimals + 3, '0');
  return `${seconds < 0 && size > 0 ? '−' : ''}${Math.floor(size / 60)}:${rest}`;
}

/**
 * Throws with the cause.
 * @type {(text: string, range: Range, parse?: (text: string) => number) => number}
 */
export function numberIn(text, { low, high, what, whole }, parse = parseDecimal) {
  const value = parse(text);
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  const typed = text.trim() ? `“${text.trim().slice(0, 30)}” is not` : 'Type';
  throw new Error(`${typed} ${what}: a ${whole ? 'whole ' : ''}number from ${low} to ${high}`);
}

/** Enter, or leaving it, takes what was typed. Escape leaves it as it was, and so does nonsense. */
export class NumberField {
  #input;
  #range;
  #take;
  #parse;
  #format;
  #shown = '';
  #isEdited = false;

  /**
   * @param {HTMLInputElement} input
   * @param {Range} range
   * @param {(value: number) => unknown} take
   * @param {{parse?: (text: string) => number, format?: (value: number) => string, waits?: boolean}} [how]
   *   One that `waits` takes nothing until Enter or `commit`.
   */
  constructor(
    input,
    range,
    take,
    { parse, format = (value) => String(Number(value.toFixed(3))), waits } = {},
  ) {
    this.#input = input;
    this.#range = range;
    this.#take = take;
    this.#parse = parse;
    this.#format = format;
    // A phone's pad of digits has no minus and no colon.
    input.inputMode = range.low < 0 || parse ? 'text' : 'decimal';
    input.autocomplete = 'off';
    input.addEventListener('focus', () => input.select());
    input.addEventListener('input', () => {
      this.#isEdited = true;
      clearRefusal();
    });
    input.addEventListener('blur', () => waits || this.commit());
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === 'Escape') this.#restore();
      this.commit();
      input.blur();
    });
  }

  /** It never overwrites what is being typed. @param {number | null} value */
  show(value) {
    this.#shown = value === null ? '' : this.#format(value);
    if (!this.#isEdited && this.#input.value !== this.#shown) this.#restore();
  }

  commit() {
    if (!this.#isEdited) return;
    const typed = this.#input.value;
    this.#restore();
    if (!typed.trim() && !this.#shown) return;
    try {
      this.#take(numberIn(typed, this.#range, this.#parse));
    } catch (error) {
      notify(`${/** @type {Error} */ (error).message}. Nothing was changed.`, 'refusal');
    }
  }

  #restore() {
    this.#isEdited = false;
    this.#input.value = this.#shown;
  }
}
