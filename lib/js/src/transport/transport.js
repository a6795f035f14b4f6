// Play, pause, seek and the rest, as decisions on a schedule. A song and the metronome each add their own verbs.
/** @import { State } from '../types.js' */
/** @import { Loop } from '../timeline/timeline.js' */
/** @import { Value } from '../verbs/table.js' */
/** @import { Moment, Schedule, Start, Timing } from './schedule.js' */
/** @import { Song } from './song.js' */
import { scaled } from '../time/units.js';

/** @typedef {{paused: boolean, loop: boolean, startDelay: number}} TransportSettings */

/** It reads no clock. What `check` has passed, `obey` does. */
export class Transport {
  /** @protected */
  speed = 1;
  #startDelay;

  /**
   * @param {Schedule} schedule
   * @param {TransportSettings} settings
   * @param {Song} song
   */
  constructor(schedule, { startDelay }, song) {
    /** @protected */
    this.schedule = schedule;
    /** @protected */
    this.song = song;
    this.#startDelay = startDelay;
  }

  /** @type {(value: Value, timing: Timing) => void} */
  obey(value, timing) {
    const { state } = this;
    if (value.type === 'pause' || value.type === 'stop') return this.#halt(value.type, timing);
    const moment = this.schedule.momentOf(timing);
    if (value.type === 'play') {
      if (state === 'paused') this.begin('playing', this.schedule.positionAt(moment), 'carryOn', moment);
      if (state === 'stopped') this.begin('playing', this.#leadIn(), 'jump', moment);
    } else if (value.type === 'reset') {
      this.rewind();
      this.begin(state, state === 'stopped' ? this.song.origin : this.#leadIn(), 'jump', moment);
    } else if (value.type === 'seek') {
      this.rewind();
      this.begin(state === 'playing' ? 'playing' : 'paused', value.target, 'jump', moment);
    } else if (value.type === 'speed') {
      this.speed = value.factor;
      this.carryOn(moment);
    }
  }

  /**
   * Makes the changes that come by themselves.
   * @type {(now: number) => void}
   */
  advance() {}

  /** @protected */
  get state() {
    return this.schedule.newest.state;
  }

  /**
   * Begins the schedule's first epoch, at time 0.
   * @protected
   * @param {boolean} paused
   */
  start(paused) {
    this.begin(paused ? 'paused' : 'playing', this.#leadIn(), 'jump', { time: 0, run: 0, epoch: 0 });
  }

  /**
   * The loop of an epoch that starts there.
   * @protected
   * @type {(start: number) => Loop | null}
   */
  loopFrom() {
    return null;
  }

  /**
   * Called before a jump that an operator asked for.
   * @protected
   */
  rewind() {}

  /**
   * @protected
   * @type {(state: State, position: number, start: Start, moment: Moment) => void}
   */
  begin(state, position, start, moment) {
    const { tempo, chart, end } = this.song;
    const loop = this.loopFrom(position);
    this.schedule.begin(
      { state, start: position, speed: this.speed, loop, end, tempo, chart },
      start,
      moment,
    );
  }

  /**
   * @protected
   * @type {(moment: Moment, start?: Start) => void}
   */
  carryOn(moment, start = 'carryOn') {
    this.begin(this.state, this.schedule.positionAt(moment), start, moment);
  }

  /** @type {(verb: 'pause' | 'stop', timing: Timing) => void} */
  #halt(verb, timing) {
    const { schedule, state } = this;
    const overtook = !timing.line && schedule.overtake(timing.now);
    const moment = schedule.momentOf(timing);
    if (verb === 'pause') {
      if (state === 'playing' || overtook)
        this.begin(state === 'stopped' ? state : 'paused', schedule.positionAt(moment), 'carryOn', moment);
    } else if (state !== 'stopped' || schedule.newest.start !== this.song.origin || overtook) {
      this.rewind();
      this.begin('stopped', this.song.origin, 'jump', moment);
    }
  }

  #leadIn() {
    const { origin, tempo } = this.song;
    return Math.min(origin, tempo.positionOf(0)) - scaled(this.#startDelay, this.speed);
  }
}
