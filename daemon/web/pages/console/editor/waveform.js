// A song's waveform, fetched a minute at a time and kept at several scales, so that any view costs the same.

const columnsASecond = 500;
const tileSeconds = 60;
const branching = 8;
const scales = 6;

export class Waveform {
  /** Rises with each part that comes. */
  revision = 0;
  #fetch;
  #length;
  /** Two bytes for each column: its peak, and its bass. Each scale has an eighth as many. */
  #levels;
  /** @type {Set<number>} */
  #missing;
  #isFetching = false;
  #retryAt = 0;

  /** @type {number} */
  #tiles;

  /**
   * @param {number} length In seconds; 0 for a song with no audio.
   * @param {(from: number, seconds: number) => Promise<Uint8Array>} fetch
   */
  constructor(length, fetch) {
    this.#length = length;
    this.#fetch = fetch;
    this.#tiles = Math.ceil(length / tileSeconds);
    const columns = this.#tiles * tileSeconds * columnsASecond;
    this.#levels = Array.from(
      { length: scales },
      (_, scale) => new Uint8Array(2 * Math.ceil(columns / branching ** scale)),
    );
    this.#missing = new Set(Array.from({ length: this.#tiles }, (_, tile) => tile));
  }

  /** From 0 to 1. */
  get progress() {
    return this.#tiles === 0 ? 1 : 1 - this.#missing.size / this.#tiles;
  }

  /** Fetches the missing part that is nearest to `time`, unless one is on its way. @param {number} time */
  async fetchNear(time) {
    if (this.#isFetching || this.#missing.size === 0 || performance.now() < this.#retryAt) return;
    const distance = (/** @type {number} */ tile) => Math.abs((tile + 0.5) * tileSeconds - time);
    const tile = [...this.#missing].reduce((best, other) =>
      distance(other) < distance(best) ? other : best,
    );
    const from = tile * tileSeconds;
    this.#isFetching = true;
    try {
      this.#take(from * columnsASecond, await this.#fetch(from, Math.min(tileSeconds, this.#length - from)));
      this.#missing.delete(tile);
    } catch {
      // The daemon is away, or has another song. The editor says so.
      this.#retryAt = performance.now() + 2000;
    }
    this.#isFetching = false;
  }

  /** @type {(first: number, bytes: Uint8Array) => void} */
  #take(first, bytes) {
    this.#levels[0].set(bytes, 2 * first);
    for (let scale = 1, from = first, to = first + bytes.length / 2; scale < scales; ++scale) {
      const [fine, coarse] = this.#levels.slice(scale - 1);
      for (let at = 2 * from; at < 2 * to; ++at) {
        const place = 2 * Math.floor(at / 2 / branching) + (at % 2);
        if (fine[at] > coarse[place]) coarse[place] = fine[at];
      }
      [from, to] = [Math.floor(from / branching), Math.ceil(to / branching)];
    }
    ++this.revision;
  }

  /**
   * The heights, from 0 to 1, of so many equal slices of a stretch.
   * @type {(from: number, to: number, count: number) => {peaks: Float32Array, basses: Float32Array}}
   */
  slices(from, to, count) {
    const wide = ((to - from) * columnsASecond) / count;
    const scale = Math.max(0, Math.min(scales - 1, Math.floor(Math.log(wide / 2) / Math.log(branching))));
    const level = this.#levels[scale];
    const [start, step] = [(from * columnsASecond) / branching ** scale, wide / branching ** scale];
    const [peaks, basses] = [new Float32Array(count), new Float32Array(count)];
    for (let slice = 0; slice < count; ++slice) {
      const first = Math.floor(start + slice * step);
      const last = Math.min(Math.max(first + 1, Math.floor(start + (slice + 1) * step)), level.length / 2);
      let [peak, bass] = [0, 0];
      for (let column = Math.max(first, 0); column < last; ++column) {
        peak = Math.max(peak, level[2 * column]);
        bass = Math.max(bass, level[2 * column + 1]);
      }
      // The daemon sends roots. Half of that is undone, so that a beat stands out and quiet music still shows.
      peaks[slice] = (peak / 255) ** 1.5;
      basses[slice] = (bass / 255) ** 1.5;
    }
    return { peaks, basses };
  }
}
