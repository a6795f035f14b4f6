// The cues and the grid that are being edited, and the way back through each change.

/** @import { Grid } from './grid.js' */
/**
 * @typedef {object} EditedCue
 * @property {number} time
 * @property {number | null} end
 * @property {string} id
 * @property {string} words Its arguments, as they are typed.
 * @property {string} [exact] The same as the daemon gave them, until they are edited.
 */
/** @typedef {{readonly grid: Grid, readonly cues: readonly EditedCue[], readonly selected: EditedCue | null}} Version */

const mostUndos = 200;

/** @type {(version: Version, old: EditedCue | null, fresh: EditedCue | null) => Version} */
export function withCue({ grid, cues }, old, fresh) {
  // Cues at one time fire in their order, so one that stays there keeps its place.
  const changed =
    old && fresh
      ? cues.map((cue) => (cue === old ? fresh : cue))
      : cues.filter((cue) => cue !== old).concat(fresh ?? []);
  return { grid, cues: changed.sort((a, b) => a.time - b.time), selected: fresh };
}

/** @type {(a: Version, b: Version) => boolean} */
const isSame = (a, b) => a.grid === b.grid && a.cues === b.cues;

export class Sheet {
  /** @type {Version[]} */
  #earlier = [];
  /** @type {Version[]} */
  #later = [];
  #settled;
  #saved;

  /** @param {Version} version As its file has it. */
  constructor(version) {
    /** What is shown, which during a drag is not yet a step of its own. */
    this.now = this.#settled = this.#saved = version;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }
  get canRedo() {
    return this.#later.length > 0;
  }
  get isSaved() {
    return isSame(this.now, this.#saved);
  }

  /** @param {Version} version */
  markSaved(version) {
    this.#saved = version;
  }

  /** @param {EditedCue | null} selected */
  select(selected) {
    this.now = this.#settled = { ...this.#settled, selected };
  }

  /** Makes a step of that version, or of what is shown. @param {Version} [version] */
  change(version = this.now) {
    if (!isSame(version, this.#settled)) {
      this.#earlier = [...this.#earlier.slice(1 - mostUndos), this.#settled];
      this.#later = [];
    }
    this.now = this.#settled = version;
  }

  dropDrag() {
    this.now = this.#settled;
  }

  undo() {
    this.#step(this.#earlier, this.#later);
  }
  redo() {
    this.#step(this.#later, this.#earlier);
  }

  /** @type {(from: Version[], to: Version[]) => void} */
  #step(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#settled);
    this.now = this.#settled = version;
  }
}
