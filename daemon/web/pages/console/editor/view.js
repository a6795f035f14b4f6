// Which stretch of the song is in view, and where things lie on the canvas.
import { clamp } from '/tactus/time/units.js';

/** @import { EditedCue } from './sheet.js' */

const shortestSpan = 0.5;
export const rulerHeight = 24;
export const rowHeight = 26;
/** The first is only for cues with no end. */
export const rows = 4;
export const wavesTop = rulerHeight + rows * rowHeight + 4;

/** @type {WeakMap<readonly EditedCue[], Uint8Array>} */
const knownRows = new WeakMap();

/** Each cue's row. Those at one time, and ranges that overlap, lie below each other as far as there is room. @param {readonly EditedCue[]} cues */
export function rowsOf(cues) {
  let found = knownRows.get(cues);
  if (found) return found;
  const ends = Array(rows).fill(-Infinity);
  found = Uint8Array.from(cues, ({ id, time, end }) => {
    // What was heard in the music leaves the upper rows free to draw in.
    if (id.startsWith('music/')) return end === null ? rows - 2 : rows - 1;
    const free = ends.findIndex((last, row) => (row > 0 || end === null) && last <= time + 1e-6);
    const row = free < 0 ? rows - 1 : free;
    ends[row] = Math.max(ends[row], end ?? time + 1e-3);
    return row;
  });
  knownRows.set(cues, found);
  return found;
}

export class View {
  from = 0;
  span = 30;
  length = 30;
  width = 1;
  height = 1;

  get to() {
    return this.from + this.span;
  }
  /** @param {number} time */
  xOf(time) {
    return ((time - this.from) / this.span) * this.width;
  }
  /** @param {number} x */
  timeAt(x) {
    return this.from + (x / this.width) * this.span;
  }

  /** It keeps a margin around the song. @type {(from: number, span?: number) => void} */
  show(from, span = this.span) {
    this.span = clamp(span, shortestSpan, Math.max(this.length * 1.04, shortestSpan));
    const margin = this.span / 52;
    this.from = clamp(from, -margin, Math.max(this.length + margin - this.span, -margin));
  }

  /** What is at `time` stays where it is. @type {(factor: number, time: number) => void} */
  zoom(factor, time) {
    const share = (time - this.from) / this.span;
    this.show(this.from, this.span / factor);
    this.show(time - share * this.span);
  }

  /** @param {number} time */
  has(time) {
    return time >= this.from && time <= this.to;
  }
  /** @param {number} time */
  reveal(time) {
    if (!this.has(time)) this.show(time - this.span / 10);
  }
}
