/** A cue that was given this many passes ahead counts as given in all before. */
export const rememberedPasses = 32;

/** @type {(numbers: Uint32Array, length: number) => Uint32Array<ArrayBuffer>} */
function lengthened(numbers, length) {
  const longer = new Uint32Array(length);
  longer.set(numbers);
  return longer;
}

/** For each cue, by its key, the passes in which it has been given. Passes count from 1. */
export class CueMarks {
  /** The latest pass in which it was given. */
  #latest = new Uint32Array(0);
  /** Bit n is set if it was given n passes before that one. */
  #given = new Uint32Array(0);
  /** A pass in which it was still to come when its chart was saved again. */
  #owedIn = new Uint32Array(0);

  /** @param {number} keys */
  makeRoom(keys) {
    if (keys <= this.#latest.length) return;
    this.#latest = lengthened(this.#latest, keys);
    this.#given = lengthened(this.#given, keys);
    this.#owedIn = lengthened(this.#owedIn, keys);
  }

  /** @type {(key: number, pass: number) => void} */
  give(key, pass) {
    const ahead = pass - this.#latest[key];
    if (ahead > 0) {
      this.#given[key] = ahead < rememberedPasses ? this.#given[key] << ahead : 0;
      this.#latest[key] = pass;
    }
    this.#given[key] |= 1 << Math.max(-ahead, 0);
  }

  /** @type {(key: number, pass: number) => boolean} */
  wasGiven(key, pass) {
    const back = this.#latest[key] - pass;
    return back >= rememberedPasses || (back >= 0 && ((this.#given[key] >>> back) & 1) !== 0);
  }

  /** @type {(key: number, pass: number) => void} */
  owe(key, pass) {
    this.#owedIn[key] = pass;
  }

  /** @type {(key: number, pass: number) => boolean} */
  wasOwed(key, pass) {
    return this.#owedIn[key] === pass;
  }
}
