// The music as a strip that moves past a fixed line: beats, bars, notes and cues.
import { countWhile } from '/tactus/time/search.js';

import { find, setText } from '../shared/dom.js';
import { hasBeat } from './desk.js';

/** @import { Cue, Frame } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */

/** Of each kind in one frame. More could not be told apart, and would stall the page. */
const mostMarks = 400;
const nowAt = 0.25;
const cueRow = 26;
const barRow = 20;

/** @param {Cue} cue */
function cueLabel({ id, arguments: args }) {
  const words = args.map((value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value));
  return [id, ...words].join(' ');
}

export class Scroller {
  /** @type {HTMLCanvasElement} */
  #canvas = find('#scroller');
  #pen;
  #lastCue = find('#last-cue');
  #nextCue = find('#next-cue');
  #theme;
  #desk;
  #width = 0;
  #height = 0;
  #position = 0;
  #pixelsASecond = 1;
  /** @type {object | null} The status at the last drawing. */
  #drawnWith = null;
  /** @type {Cue[]} Those fired since the last jump. */
  #liveCues = [];
  /** @type {{among: Cue[], cues: Cue[]}} The chart's cues that have an end. */
  #ranges = { among: [], cues: [] };

  /** @param {Desk} desk */
  constructor(desk) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
    this.#desk = desk;
    const style = getComputedStyle(document.body);
    const [beat, bar, cue, dim, text] = ['beat', 'bar', 'cue', 'dim', 'text'].map((name) =>
      style.getPropertyValue(`--${name}`),
    );
    this.#theme = { beat, bar, cue, dim, text, font: `12px ${style.fontFamily}` };
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#height = contentRect.height;
      this.#pixelsASecond = Math.max(this.#width / 8, 64);
      this.#drawnWith = null;
    }).observe(this.#canvas);
  }

  /** @param {Frame} frame */
  draw(frame) {
    // A strip at rest is drawn only as often as the status comes, which spares a phone's battery.
    if (
      frame.position === this.#position &&
      frame.events.length === 0 &&
      this.#drawnWith === this.#desk.status
    )
      return;
    this.#drawnWith = this.#desk.status;
    this.#position = frame.position;
    this.#followCues(frame);
    this.#clear();
    const from = frame.position - (this.#width * nowAt) / this.#pixelsASecond;
    const to = from + this.#width / this.#pixelsASecond;
    const { loop, length } = this.#desk.status;
    if (loop)
      this.#fill(
        this.#theme.beat,
        0.08,
        this.#x(loop[0]),
        0,
        this.#x(loop[1]) - this.#x(loop[0]),
        this.#height,
      );
    if (hasBeat(frame, this.#desk.status)) this.#drawBeats(frame, from, Math.min(to, length ?? to));
    this.#drawNotes(frame, from, to);
    this.#drawRanges(frame, from, to);
    this.#drawCues(frame, from, to);
    this.#fill(this.#theme.text, 1, this.#width * nowAt - 1, 0, 2, this.#height);
  }

  /** @param {Frame} frame */
  #followCues(frame) {
    for (const event of frame.events) {
      if (event.type === 'jump') this.#liveCues = [];
      if (event.type !== 'cue' || event.index >= 0) continue;
      const cue = { time: event.position, end: null, id: event.name, arguments: [...event.arguments] };
      this.#liveCues = [...this.#liveCues.slice(-mostMarks), cue];
    }
    const cues = frame.chart?.cues ?? [];
    const passed = countWhile(cues, (cue) => cue.time <= frame.position);
    const [charted, live, next] = [cues[passed - 1], this.#liveCues.at(-1), cues[passed]];
    const last = live && !(charted?.time > live.time) ? live : charted;
    setText(this.#lastCue, last ? cueLabel(last) : '–');
    const wait = next && Math.ceil(frame.timeUntil(next.time) / frame.input.speed);
    setText(this.#nextCue, next ? `${cueLabel(next)} in ${wait} s` : '–');
  }

  #clear() {
    const width = Math.round(this.#width * devicePixelRatio);
    const height = Math.round(this.#height * devicePixelRatio);
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, this.#width + 1, this.#height + 1);
    this.#pen.font = this.#theme.font;
  }

  /** @param {number} position */
  #x(position) {
    return this.#width * nowAt + (position - this.#position) * this.#pixelsASecond;
  }

  /** What is over is drawn fainter. @param {number} position */
  #strength(position) {
    return position < this.#position ? 0.4 : 1;
  }

  /**
   * @param {string} colour
   * @param {number} alpha
   * @param {[x: number, y: number, width: number, height: number]} box
   */
  #fill(colour, alpha, ...box) {
    this.#pen.fillStyle = colour;
    this.#pen.globalAlpha = alpha;
    this.#pen.fillRect(...box);
  }

  /** @type {(frame: Frame, from: number, to: number) => void} */
  #drawBeats(frame, from, to) {
    const first = Math.floor(frame.tempo.beatsAt(from));
    const floor = this.#height - barRow;
    for (let beat = first; beat < first + mostMarks; ++beat) {
      const position = frame.tempo.positionAt(beat);
      if (position > to) break;
      const { bar, beatInBar } = frame.tempo.placeOf(beat);
      const x = this.#x(position);
      if (beatInBar > 0) {
        this.#fill(
          this.#theme.beat,
          0.55 * this.#strength(position),
          x - 1,
          cueRow + 6,
          2,
          floor - cueRow - 6,
        );
      } else {
        this.#fill(this.#theme.bar, this.#strength(position), x - 1, cueRow, 2, this.#height - cueRow - 5);
        this.#pen.fillText(String(bar < 0 ? bar : bar + 1), x + 6, this.#height - 6);
      }
    }
  }

  /** @type {(frame: Frame, from: number, to: number) => void} */
  #drawNotes({ chart }, from, to) {
    if (!chart) return;
    const lane = (this.#height - barRow - cueRow - 8) / chart.lanes;
    const size = Math.min(lane, 5);
    const first = countWhile(chart.notes, (note) => note.time < from);
    for (const note of chart.notes.slice(first, first + mostMarks)) {
      if (note.time > to) break;
      const x = this.#x(note.time);
      const y = cueRow + 7 + (note.lane + 0.5) * lane - size / 2;
      const length = this.#x(note.end ?? note.time) - x;
      this.#fill(this.#theme.dim, 0.8 * this.#strength(note.end ?? note.time), x - 3, y, length + 6, size);
    }
  }

  /**
   * A line under the labels, from each cue to its end.
   * @type {(frame: Frame, from: number, to: number) => void}
   */
  #drawRanges({ chart }, from, to) {
    if (!chart) return;
    if (this.#ranges.among !== chart.cues)
      this.#ranges = { among: chart.cues, cues: chart.cues.filter(({ end }) => end !== null) };
    let drawn = 0;
    for (const { time, end } of this.#ranges.cues) {
      if (time > to || drawn === mostMarks) break;
      if (end === null || end < from) continue;
      const x = this.#x(Math.max(time, from));
      // The gap at its end parts it from a range that follows at once.
      const width = Math.max(this.#x(Math.min(end, to)) - x - 2, 2);
      this.#fill(this.#theme.cue, this.#strength(end), x - 1, cueRow - 3, width, 3);
      ++drawn;
    }
  }

  /** @type {(frame: Frame, from: number, to: number) => void} */
  #drawCues({ chart }, from, to) {
    const charted = chart?.cues ?? [];
    // A label reaches to the right of its cue, so it is still in view for a while after that has left.
    const first = countWhile(charted, (cue) => cue.time < from - 2);
    const last = Math.min(
      countWhile(charted, (cue) => cue.time <= to),
      first + mostMarks,
    );
    const live = this.#liveCues.filter((cue) => cue.time >= from - 2);
    for (const cue of [...charted.slice(first, last), ...live].sort((a, b) => a.time - b.time)) {
      const { time } = cue;
      const label = cueLabel(cue);
      const x = this.#x(time);
      const text = label.length > 32 ? `${label.slice(0, 31)}…` : label;
      const width = this.#pen.measureText(text).width + 12;
      // Where labels overlap, the later one lies on top.
      this.#pen.clearRect(x - 3, 4, width + 2, 19);
      this.#fill(this.#theme.cue, 0.2 * this.#strength(time), x - 1, 4, width, 19);
      this.#fill(this.#theme.cue, Math.max(this.#strength(time), 0.6), x - 1, 4, 2, 19);
      this.#pen.fillText(text, x + 6, 18);
    }
  }
}
