// A round on a song's notes: its chart's, or those from its audio. The judge follows the transport by itself.
import { Judge } from '/tactus/index.js';

import { playable } from './own_notes.js';
import { grace } from './round.js';

/** @import { Frame, JudgedChart, SongTime } from '/tactus/index.js' */
/** @import { Song } from '../song.js' */
/** @import { Round } from './round.js' */

/** @type {(a: JudgedChart, b: JudgedChart) => boolean} */
const sameNotes = (a, b) =>
  a.lanes === b.lanes &&
  a.notes.length === b.notes.length &&
  JSON.stringify(a.notes) === JSON.stringify(b.notes);

/** @implements {Round} */
export class ChartRound {
  from = -Infinity;
  speed = 1;
  progress = 0;
  over = false;
  #source;
  #song;
  #joining;

  /**
   * @param {JudgedChart} chart
   * @param {Song} song
   * @param {string} rules
   * @param {boolean} joining Whether the music was already under way.
   */
  constructor(chart, song, rules, joining) {
    this.#source = chart;
    this.#song = song;
    this.#joining = joining;
    this.chart = playable(chart);
    this.judge = new Judge({ rules });
  }

  /** @param {number} position */
  timeOf(position) {
    return position;
  }

  /** @param {Frame} frame */
  fits(frame) {
    const chart = this.#song.notesOf(frame);
    if (chart && chart !== this.#source && sameNotes(chart, this.#source)) this.#source = chart;
    return chart === this.#source;
  }

  /** @type {(lane: number, down: boolean, time: SongTime) => void} */
  input(lane, down, time) {
    this.judge.input(lane, down, time);
  }

  /** @param {Frame} frame */
  update({ time, state, events, input, position }) {
    const changed = this.judge.update({ time, state, events, input, chart: this.chart });
    this.speed = input.speed;
    this.over = state === 'stopped';
    this.progress = this.over ? this.progress : position / (this.#song.length || Infinity);
    if (events.some((event) => event.type === 'jump')) this.from = -Infinity;
    if (this.#joining && state === 'playing') {
      this.from = input.position + grace * input.speed;
      this.judge.restart(this.from);
    }
    this.#joining = false;
    return changed;
  }
}
