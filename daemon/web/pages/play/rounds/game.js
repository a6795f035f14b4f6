// Which round is on, and what came of the last one.
import { settings } from '../settings.js';
import { isTicking } from '../song.js';
import { BeatRound } from './beat_round.js';
import { ChartRound } from './chart_round.js';

/** @import { Frame, JudgedChart, Judgement, ReplayRow, Rules, Score, State } from '/tactus/index.js' */
/** @import { Song } from '../song.js' */
/** @import { Round } from './round.js' */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {JudgedChart} chart
 * @property {Rules} rules
 * @property {Score} score
 * @property {Judgement[]} judgements
 * @property {ReplayRow[]} replay
 */

/** In ms: how long a chart may be on its way before the game makes its own notes. */
const chartPatience = 400;
/** In ms: inputs that lag still count after the end, and the last hits are seen. */
const afterglow = 900;

export class Game {
  /** @type {Round | null} Runs also while nobody plays, to be seen behind the menu. */
  round = null;
  /** @type {Result | null} */
  result = null;
  joined = false;
  /** @type {Set<number>} The lanes with a hold under way. */
  holding = new Set();
  #song;
  #title = '';
  #boot = '';
  /** @type {State | null} */
  #state = null;
  /** @type {number | null} */
  #withoutNotesSince = null;
  #lastMoved = 0;
  /** The time of the frame in which the music last began or went on. */
  #runningSince = Infinity;
  /** When the player asked to join, until the next round opens. */
  #asked = Infinity;

  /** @param {Song} song */
  constructor(song) {
    this.#song = song;
  }

  /**
   * Music that starts after `asked` is played from its first note, however late the page learns of it.
   * @param {number} asked The time of the last frame before the player asked.
   */
  join(asked) {
    this.#close();
    this.#asked = asked;
    this.joined = true;
  }

  /** Returns whether there is a new result. */
  leave() {
    const before = this.result;
    this.#close();
    this.joined = false;
    return this.result !== before;
  }

  /**
   * Whether the player's round has been over for long enough to show its result.
   * @param {Frame} frame
   */
  isFinished(frame) {
    return (
      this.joined &&
      frame.time - this.#lastMoved > afterglow &&
      Boolean(this.round?.over) &&
      this.#hasResult()
    );
  }

  /**
   * @param {Frame} frame
   * @param {string} boot
   * @returns {Judgement[]} What has changed for the player.
   */
  update(frame, boot) {
    const afresh = this.startsAfresh(frame);
    if (frame.events.some(({ type }) => type === 'state')) this.#state = frame.state;
    if (!isTicking(frame.state)) this.#runningSince = Infinity;
    else if (afresh || this.#runningSince === Infinity) this.#runningSince = frame.time;
    const spent = this.round?.over && isTicking(frame.state) && !this.#hasResult();
    if (afresh || boot !== this.#boot || spent || !this.round?.fits(frame)) this.#close();
    this.#boot = boot;
    const hasNotes = this.#song.notesOf(frame) || this.#song.heard.applies;
    this.#withoutNotesSince = hasNotes ? null : (this.#withoutNotesSince ?? frame.time);
    this.round ??= this.#open(frame, afresh);
    // Notes that are still being made may come at any point of the music.
    if (this.round || this.#song.heard.applies) this.#asked = Infinity;
    if (!this.round) return [];

    const changed = this.round.update(frame);
    if (!this.round.over) this.#lastMoved = frame.time;
    this.#title = this.#song.titleOf(frame);
    for (const { note, outcome } of changed) {
      if (note.kind === 'hold' && outcome === 'holding') this.holding.add(note.lane);
      else if (note.kind === 'hold') this.holding.delete(note.lane);
    }
    return this.joined ? changed : [];
  }

  /**
   * Whether the next frame for `update` begins a song, or begins it again.
   * @param {Frame} frame
   */
  startsAfresh(frame) {
    let afresh = false;
    let before = this.#state;
    for (const { type, state, pass, position } of frame.events) {
      afresh ||= type === 'jump' && pass === 0 && position <= 0 && state !== 'stopped';
      afresh ||= type === 'state' && state !== 'stopped' && before === 'stopped';
      if (type === 'state') before = state;
    }
    return afresh;
  }

  /** @type {(frame: Frame, afresh: boolean) => Round | null} */
  #open(frame, afresh) {
    const chart = this.#song.notesOf(frame);
    const wasRunning = !afresh && this.#runningSince <= this.#asked;
    if (chart) return new ChartRound(chart, this.#song, settings.rules, this.joined && wasRunning);
    const waited = frame.time - (this.#withoutNotesSince ?? frame.time) >= chartPatience;
    return waited && frame.input.playing ? new BeatRound(frame, this.#song, settings.rules) : null;
  }

  #hasResult() {
    return (
      this.joined && Boolean(this.round?.judge.judgements().some(({ outcome }) => outcome !== 'pending'))
    );
  }

  #close() {
    if (this.round && this.#hasResult()) {
      const { judge, chart } = this.round;
      this.result = {
        title: this.#title,
        chart,
        rules: judge.rules(),
        score: judge.score(),
        judgements: [...judge.judgements()],
        replay: judge.replay(),
      };
    }
    this.round = null;
    this.holding.clear();
  }
}
