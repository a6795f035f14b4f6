// A chart's keys as people type them, with a warning for whatever is then left out.
import { listOf } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';

const mostWarnings = 24;

/** @param {string} key */
const folded = (key) => key.replace(/[-_ ]/g, '').toLowerCase();

/** @typedef {Map<string, string>} Keys From each key's own spelling, and its folded one, to the key. */
/** @typedef {Record<string, any>} Members */

/** @type {(words: string) => Keys} */
export const keysOf = (words) =>
  new Map(words.split(' ').flatMap((key) => [key, folded(key)].map((spelling) => [spelling, key])));

/** The reading of one chart. */
export class Reading {
  /** @type {Set<string>} */
  #warnings = new Set();
  /** @type {Set<string>} The keys whose values have been warned of. */
  #ignored = new Set();

  get warnings() {
    return [...this.#warnings];
  }

  /** @param {string} text */
  warn(text) {
    if (this.#warnings.has(text)) return;
    this.#warnings.add(this.#warnings.size < mostWarnings ? text : 'there are more warnings than these');
  }

  /**
   * `source` with its keys spelt as in `keys`, whatever their letter case and however their words are joined.
   * @type {(source: Members, keys: Keys) => Members}
   */
  members(source, keys) {
    let members = source;
    for (const typed of Object.keys(source)) {
      const key = keys.get(typed) ?? keys.get(folded(typed));
      if (key === typed) continue;
      if (key !== undefined && members[key] === undefined) members = { ...members, [key]: source[typed] };
      else if (source[typed] != null) this.warn(`the key ${inQuotes(typed)} is unknown here, and ignored`);
    }
    return members;
  }

  /** @type {(items: readonly Members[] | undefined, what: string, keys: Keys) => Members[]} */
  list(items, what, keys) {
    return listOf(items, what).map((item) => this.members(item, keys));
  }

  /**
   * For what a chart can do without, and whose key its author may have used for something else.
   * @type {<Value>(members: Members, key: string, read: (value: any) => Value) => Value | null}
   */
  extra(members, key, read) {
    try {
      return members[key] == null ? null : read(members[key]);
    } catch (error) {
      if (!(error instanceof TactusError)) throw error;
      const outcome = `, so ${inQuotes(key)} is ignored`;
      if (!this.#ignored.has(key)) this.warn(error.message + outcome);
      this.#ignored.add(key);
      return null;
    }
  }
}
