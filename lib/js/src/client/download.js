/** @import { Chunk, Fetch } from '../wire/messages.js' */
import { clamp, millisecond } from '../time/units.js';
import { hashOf } from '../wire/hash.js';

const chunkBytes = 1024;
const chunksAtOnce = 64;
const largestDocument = 128 << 20;

/** Fetches one document a window of chunks at a time, so the daemon never sends faster than the link delivers. */
export class Download {
  /** Empty until the first chunk tells the size. */
  bytes = new Uint8Array();
  askAt = -Infinity;
  #held = new Uint8Array(chunksAtOnce);
  #firstMissing = 0;
  #lastAsked = 0;
  /** Requests since a chunk last came. */
  #fruitless = 0;

  /** @param {bigint} hash */
  constructor(hash) {
    this.hash = hash;
  }

  get isWhole() {
    return this.#firstMissing === this.#held.length;
  }

  /** @param {Chunk} chunk */
  receive({ document, size, index, hash, bytes }) {
    const offset = index * chunkBytes;
    if (document !== this.hash || this.isWhole || size > largestDocument || offset >= size) return;
    if (bytes.length !== Math.min(chunkBytes, size - offset) || hashOf(bytes) !== hash) return;
    if (this.bytes.length !== size) {
      this.bytes = new Uint8Array(size);
      this.#held = new Uint8Array(Math.ceil(size / chunkBytes));
      this.#firstMissing = 0;
    }
    if (this.#held[index]) return;
    this.bytes.set(bytes, offset);
    this.#held[index] = 1;
    this.#fruitless = 0;
    while (this.#held[this.#firstMissing]) ++this.#firstMissing;
    if (index === this.#lastAsked || this.isWhole) this.askAt = -Infinity;
  }

  /** @type {(now: number, roundTrip: number) => Fetch | null} */
  request(now, roundTrip) {
    if (this.isWhole || now < this.askAt) return null;
    const chunks = [];
    for (let index = this.#firstMissing; index < this.#held.length && chunks.length < chunksAtOnce; ++index) {
      if (!this.#held[index]) chunks.push(index);
    }
    this.#lastAsked = chunks[chunks.length - 1];
    // Loss is likelier than a busy daemon, so try a few times before backing off.
    this.askAt = now + (roundTrip * 1.5 + 20 * millisecond) * 2 ** clamp(this.#fruitless++ - 3, 0, 4);
    return { document: this.hash, chunks };
  }
}
