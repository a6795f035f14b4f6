/** @import { Chart, Division } from '../types.js' */
/** @import { ExactDivision } from '../timeline/division.js' */
/** @import { Steps } from '../wire/steps.js' */
import { checkedDivisions, maxDivisions } from '../timeline/division.js';
import { unlessMalformed } from '../wire/bytes.js';
import { decodeChart } from '../wire/chart_codec.js';
import { hashInSteps } from '../wire/hash.js';
import { decodeDivisions } from '../wire/timeline_codec.js';
import { Download } from './download.js';

/** @typedef {{chart?: Chart, tempoHash?: bigint, divisions?: ExactDivision[]}} Document Empty if unreadable. */

const mostHeld = 8;
const stepsAtOnce = 4;

/** Fetches the charts and divisions that timelines name, one at a time, and keeps them by hash. */
export class Documents {
  /** @type {Download | null} */
  download = null;
  /** @type {'chart' | 'divisions'} */
  #kind = 'chart';
  /** @type {Steps<Document | null> | null} */
  #reading = null;
  /** @type {Map<bigint, Document>} The one that was used longest ago comes first. */
  #held = new Map();

  /** @param {readonly Division[] | undefined} own These join the daemon's, and replace those of the same name. */
  constructor(own) {
    this.ownDivisions = checkedDivisions(own);
  }

  /** @param {bigint} hash */
  find(hash) {
    const document = this.#held.get(hash);
    if (document && this.#held.delete(hash)) this.#held.set(hash, document);
    return document;
  }

  /**
   * Makes this the document to fetch; a hash of 0 for none.
   * @type {(hash: bigint, kind: 'chart' | 'divisions') => void}
   */
  want(hash, kind) {
    if (this.download?.hash === hash) return;
    this.download = hash === 0n ? null : new Download(hash);
    this.#kind = kind;
    this.#reading = null;
  }

  /** Reads a little more of a document whose chunks have all come. True if that completed it. */
  work() {
    const { download } = this;
    if (!download?.isWhole) return false;
    const reading = (this.#reading ??= this.#read(download));
    for (let count = 0; count < stepsAtOnce; ++count) {
      const step = unlessMalformed(() => reading.next()) ?? { done: true, value: {} };
      if (!step.done) continue;
      this.#reading = null;
      this.download = step.value ? null : new Download(download.hash);
      if (!step.value) break;
      if (this.#held.size === mostHeld) this.#held.delete(Array.from(this.#held.keys())[0]);
      this.#held.set(download.hash, step.value);
      return true;
    }
    return false;
  }

  /**
   * @param {Download} download
   * @returns {Steps<Document | null>} Null if it was damaged on the way.
   */
  *#read({ bytes, hash }) {
    if ((yield* hashInSteps(bytes)) !== hash) return null;
    if (this.#kind === 'chart') return yield* decodeChart(bytes);
    const own = this.ownDivisions;
    const theirs = decodeDivisions(bytes).filter(({ name }) => !own.some((mine) => mine.name === name));
    return { divisions: own.concat(theirs).slice(0, maxDivisions) };
  }
}
