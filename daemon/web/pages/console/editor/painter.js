// Paints the editor's two canvases. The work depends on their width, and hardly on the song's length or its cues.
import { sectionsOf } from '/tactus/chart/sections.js';
import { fromSeconds, toSeconds } from '/tactus/time/units.js';

import { rowHeight, rows, rowsOf, rulerHeight, wavesTop } from './view.js';

/** @import { Chart } from '/tactus/index.js' */
/** @import { EditedCue, Version } from './sheet.js' */
/** @import { View } from './view.js' */
/** @import { Waveform } from './waveform.js' */

const longestLabel = 40;

/** @param {EditedCue} cue */
export const labelOf = ({ id, words }) => `${id} ${words}`.trim().slice(0, longestLabel);

/** @type {WeakMap<readonly EditedCue[], {name: string, begin: number, end: number}[]>} */
const knownSections = new WeakMap();

/** The song's parts, such as its verses. Other ranges show only in their rows. @type {(cues: readonly EditedCue[], length: number) => {name: string, begin: number, end: number}[]} */
function partsOf(cues, length) {
  let parts = knownSections.get(cues);
  if (parts) return parts;
  const marks = cues.map(({ id, time, exact }) => ({
    id,
    time,
    end: null,
    arguments: id === 'music/section' && exact ? JSON.parse(exact) : [],
  }));
  const sections = sectionsOf(
    /** @type {Chart} */ (/** @type {unknown} */ ({ cues: marks })),
    fromSeconds(length),
  );
  parts = sections.map(({ name, range }) => ({
    name,
    begin: toSeconds(range.begin),
    end: toSeconds(range.end),
  }));
  knownSections.set(cues, parts);
  return parts;
}

export class Painter {
  #canvas;
  #pen;
  #colours;
  #font;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const style = getComputedStyle(document.body);
    const [beat, bar, cue, dim, text, page] = ['beat', 'bar', 'cue', 'dim', 'text', 'page'].map((name) =>
      style.getPropertyValue(`--${name}`),
    );
    this.#colours = { beat, bar, cue, dim, text, page, peak: '#2f7f86', bass: '#49c5bd' };
    this.#font = `12px ${style.fontFamily}`;
  }

  /** @type {(width: number, height: number) => void} */
  #clear(width, height) {
    const size = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    };
    if (this.#canvas.width !== size.width || this.#canvas.height !== size.height)
      Object.assign(this.#canvas, size);
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, width + 1, height + 1);
    this.#pen.font = this.#font;
    this.#pen.textBaseline = 'middle';
  }

  /** @type {(colour: string, alpha: number, x: number, y: number, width: number, height: number) => void} */
  #fill(colour, alpha, x, y, width, height) {
    this.#pen.fillStyle = colour;
    this.#pen.globalAlpha = alpha;
    this.#pen.fillRect(x, y, width, height);
  }

  /** As much as fits. @type {(colour: string, text: string, x: number, y: number, room: number) => void} */
  #write(colour, text, x, y, room) {
    if (room < 20) return;
    const fits = Math.floor((text.length * room) / this.#pen.measureText(text).width);
    this.#pen.fillStyle = colour;
    this.#pen.globalAlpha = 1;
    this.#pen.fillText(fits >= text.length ? text : `${text.slice(0, Math.max(fits - 2, 1))}…`, x, y);
  }

  /** @type {(waveform: Waveform, from: number, to: number, width: number, top: number, height: number) => void} */
  #paintWaves(waveform, from, to, width, top, height) {
    const { peaks, basses } = waveform.slices(from, to, Math.ceil(width));
    for (const [heights, colour] of /** @type {const} */ ([
      [peaks, this.#colours.peak],
      [basses, this.#colours.bass],
    ])) {
      this.#pen.fillStyle = colour;
      this.#pen.globalAlpha = 1;
      heights.forEach(
        (share, x) =>
          share > 0 &&
          this.#pen.fillRect(x, top + (height * (1 - share)) / 2, 1, Math.max(height * share, 1)),
      );
    }
  }

  /** @type {(version: Version, waveform: Waveform, view: View, height: number) => void} */
  paintOverview({ cues }, waveform, { from, to, length, width }, height) {
    this.#clear(width, height);
    this.#paintWaves(waveform, 0, length, width, 8, height - 10);
    let last = -1;
    for (const { time } of cues) {
      const x = Math.floor((time / length) * width);
      if (x > last) this.#fill(this.#colours.cue, 1, (last = x), 0, 1, 6);
    }
    const [left, right] = [from, to].map((time) => (time / length) * width);
    this.#fill(this.#colours.page, 0.6, 0, 0, left, height);
    this.#fill(this.#colours.page, 0.6, right, 0, width - right, height);
    this.#pen.strokeStyle = this.#colours.text;
    this.#pen.globalAlpha = 0.8;
    this.#pen.strokeRect(
      Math.max(left, 0.5),
      0.5,
      Math.max(Math.min(right, width - 0.5) - Math.max(left, 0.5), 2),
      height - 1,
    );
  }

  /** @type {(version: Version, waveform: Waveform, view: View) => void} */
  paint(version, waveform, view) {
    this.#clear(view.width, view.height);
    for (let row = 0; row < rows; ++row)
      this.#fill(this.#colours.text, 0.035, 0, rulerHeight + row * rowHeight + 1, view.width, rowHeight - 2);
    this.#paintWaves(waveform, view.from, view.to, view.width, wavesTop + 22, view.height - wavesTop - 26);
    this.#paintParts(version, view);
    this.#paintGrid(version, view);
    this.#paintCues(version, view);
  }

  /** @type {(version: Version, view: View) => void} */
  #paintParts({ cues }, view) {
    let last = -Infinity;
    partsOf(cues, view.length).forEach(({ name, begin, end }, index) => {
      const [left, right] = [Math.max(view.xOf(begin), 0), Math.min(view.xOf(end), view.width)];
      if (right <= left || left < last + 2) return;
      last = left;
      this.#fill(
        this.#colours.cue,
        index % 2 ? 0.04 : 0.1,
        left,
        wavesTop,
        right - left,
        view.height - wavesTop,
      );
      this.#write(this.#colours.text, name, left + 6, wavesTop + 11, right - left - 10);
    });
  }

  /** @type {(version: Version, view: View) => void} */
  #paintGrid({ grid }, view) {
    const { map } = grid;
    const [first, last] = [grid.barAround(view.from)[0], map.beatsAt(view.to)];
    const beatWidth = view.width / Math.max(last - map.beatsAt(view.from), 1e-3);
    const { bar: firstBar, beatsInBar } = map.placeOf(first);
    const everyFor = (/** @type {number} */ room) =>
      2 ** Math.max(0, Math.ceil(Math.log2(room / (beatWidth * beatsInBar))));
    const [lineEvery, labelEvery] = [everyFor(14), everyFor(48)];
    const mostLines = view.width / 4;
    let beat = first - (((firstBar % lineEvery) + lineEvery) % lineEvery) * beatsInBar;
    for (let count = 0; beat <= last && count < mostLines; ++count) {
      const place = map.placeOf(beat);
      const x = Math.round(view.xOf(map.positionAt(beat)));
      if (place.beatInBar > 0) {
        this.#fill(this.#colours.text, 0.2, x, rulerHeight, 1, view.height);
      } else {
        const isNamed = place.bar % labelEvery === 0;
        this.#fill(this.#colours.bar, isNamed ? 0.75 : 0.3, x, isNamed ? 4 : rulerHeight, 1, view.height);
        if (isNamed)
          this.#write(this.#colours.bar, String(place.bar < 0 ? place.bar : place.bar + 1), x + 5, 12, 60);
      }
      beat += beatWidth >= 8 ? 1 : place.beatsInBar * lineEvery - place.beatInBar;
    }
  }

  /** @type {(version: Version, view: View) => void} */
  #paintCues({ cues, selected }, view) {
    const rowOf = rowsOf(cues);
    /** Where the next thing in each row starts. From right to left, so that each label knows its room. */
    const taken = Array(rows).fill(view.width + 200);
    for (let index = cues.length - 1; index >= 0; --index) {
      const cue = cues[index];
      if (cue.time > view.to || (cue.end ?? cue.time + (200 * view.span) / view.width) < view.from) continue;
      const x = view.xOf(cue.time);
      const row = rowOf[index];
      if (taken[row] - x < 2) continue;
      this.#paintCue(cue, row, view, taken[row] - x, false);
      taken[row] = x;
    }
    if (selected) this.#paintCue(selected, rowOf[cues.indexOf(selected)], view, Infinity, true);
  }

  /** @type {(cue: EditedCue, row: number, view: View, room: number, isSelected: boolean) => void} */
  #paintCue(cue, row, view, room, isSelected) {
    const colour = cue.id.startsWith('music/') && !isSelected ? this.#colours.dim : this.#colours.cue;
    const x = view.xOf(cue.time);
    const top = rulerHeight + row * rowHeight + 2;
    const height = rowHeight - 4;
    const left = cue.end === null ? x : Math.max(x, -4);
    const label = labelOf(cue);
    const labelWidth = room < 24 ? 2 : Math.min(this.#pen.measureText(label).width + 14, room - 1);
    const width =
      cue.end === null ? labelWidth : Math.max(Math.min(view.xOf(cue.end), view.width + 4) - left, 2);
    if (width > 2) this.#fill(this.#colours.page, 1, left, top, width, height);
    if (width > 2) this.#fill(colour, isSelected ? 1 : 0.25, left, top, width, height);
    this.#fill(colour, 1, left - 1, top, 2, height);
    if (cue.end !== null && width > 6) this.#fill(colour, 1, left + width - 2, top, 2, height);
    this.#write(
      isSelected ? this.#colours.page : colour,
      label,
      Math.max(left, cue.end === null ? left : 0) + 7,
      top + height / 2 + 1,
      width - 11,
    );
    if (room < 8) return;
    for (const time of isSelected && cue.end !== null ? [cue.time, cue.end] : [cue.time])
      this.#fill(colour, isSelected ? 1 : 0.45, Math.round(view.xOf(time)), top + height, 1, view.height);
  }
}
