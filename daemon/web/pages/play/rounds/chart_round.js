// A round on a song's notes: its chart's, or those from its audio. The judge follows the transport by itself.
import { Judge } from '/tactus/index.js';
import { isShift, isWrap } from '/tactus/judge/jumps.js';

import { playable } from './own_notes.js';
import { blindness, grace, reaction } from './round.js';

/** @import { Event, Frame, JudgedChart, SongTime } from '/tactus/index.js' */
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
  #hasBegun = false;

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

  get isWhole() {
    const judged = this.judge.judgements().filter(({ outcome }) => outcome !== 'pending');
    return new Set(judged.map(({ index }) => index)).size === this.chart.notes.length;
  }

  /**
   * To the judge, notes that there is no time to see are those of a count-in.
   * @type {(event: Event, frame: Frame) => Event}
   */
  #withTimeToSee(event, { input }) {
    const begins =
      !this.#hasBegun && event.state === 'playing' && (event.type === 'state' || event.type === 'jump');
    this.#hasBegun ||= begins;
    if (isWrap(event)) this.from = -Infinity;
    if (!begins && (event.type !== 'jump' || isWrap(event) || isShift(event) || event.state === 'stopped'))
      return event;
    const seen = Math.max(
      event.position,
      input.epoch === event.epoch && input.pass === 0 ? input.position : -Infinity,
    );
    this.from = Math.max(event.end ?? -Infinity, seen + reaction * input.speed);
    return { ...event, end: this.from };
  }

  /** @type {(frame: Frame, isSeen: boolean) => import('/tactus/index.js').Judgement[]} */
  update(frame, isSeen) {
    const { time, state, input, position } = frame;
    const events = frame.events.map((event) => this.#withTimeToSee(event, frame));
    if (!isSeen && input.playing && this.from < input.position + (blindness / 2) * input.speed) {
      this.from = input.position + blindness * input.speed;
      events.push(
        /** @type {Event} */ (/** @type {unknown} */ ({ ...input, type: 'state', state, end: this.from })),
      );
    }
    const changed = this.judge.update({ time, state, events, input, chart: this.chart });
    this.speed = input.speed;
    this.over = state === 'stopped';
    this.#hasBegun ||= state === 'playing';
    this.progress = this.over ? this.progress : position / (this.#song.length || Infinity);
    if (this.#joining && state === 'playing') {
      this.from = input.position + grace * input.speed;
      this.judge.restart(this.from);
    }
    this.#joining = false;
    return changed;
  }
}
