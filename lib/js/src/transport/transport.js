// Play, pause, seek and the rest, as decisions on a schedule. A song and the metronome each add their own verbs.
/** @import { State } from '../types.js' */
/** @import { Loop } from '../timeline/timeline.js' */
/** @import { Entrance, Value } from '../verbs/table.js' */
/** @import { Moment, Schedule, Start, Timing } from './schedule.js' */
/** @import { Song } from './song.js' */
import { countsIn, placeAfter } from '../timeline/timeline.js';
import { floorCount } from '../time/segments.js';
import { scaled } from '../time/units.js';
import { startOf } from './song.js';

/** @typedef {{paused: boolean, loop: boolean, startDelay: number}} TransportSettings */

/** It reads no clock. It begins with `start`. What `check` has passed, `obey` does. */
export class Transport {
  /** @protected */
  speed = 1;
  /** @protected */
  settings;

  /**
   * @param {Schedule} schedule
   * @param {TransportSettings} settings
   * @param {Song} song
   */
  constructor(schedule, settings, song) {
    /** @protected */
    this.schedule = schedule;
    /** @protected */
    this.song = song;
    this.settings = settings;
  }

  /** @type {(value: Value, timing: Timing) => void} */
  obey(value, timing) {
    const { state } = this;
    if (value.type === 'pause' || value.type === 'stop') return this.#halt(value.type, timing);
    const moment = this.schedule.momentOf(timing);
    if (value.type === 'play') {
      this.#play(value.countIn, moment);
    } else if (value.type === 'reset') {
      this.rewind();
      this.begin(state, state === 'stopped' ? this.song.origin : this.#leadIn(), 'jump', moment);
    } else if (value.type === 'seek') {
      const target = this.targetOf(value.target, moment);
      this.rewind();
      this.begin(
        state === 'playing' || value.countIn > 0 ? 'playing' : 'paused',
        target,
        'jump',
        moment,
        value.countIn,
      );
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
   * Begins its first epoch, ahead of whatever the transport before it had yet to do.
   * @param {boolean} paused
   * @param {Timing} timing
   * @param {Entrance} [entrance]
   */
  start(paused, timing, { start, countIn } = { start: null, countIn: 0 }) {
    if (!timing.line) this.schedule.overtake(timing.now);
    const moment = timing.line ? this.schedule.momentOf(timing) : this.schedule.momentAt(timing.now);
    const position = start ?? (countIn === 0 ? this.#leadIn() : this.song.origin);
    this.begin(paused ? 'paused' : 'playing', position, 'jump', moment, countIn);
    return this;
  }

  /**
   * @protected
   * @type {(place: number | string, moment: Moment) => number}
   */
  targetOf(place, moment) {
    return typeof place === 'number' ? place : startOf(this.song, place, this.schedule.positionAt(moment));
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
   * @type {(state: State, position: number, start: Start, moment: Moment, countIn?: number) => void}
   */
  begin(state, position, start, moment, countIn = 0) {
    const { tempo, chart, end } = this.song;
    const music = {
      state,
      start: position,
      speed: this.speed,
      // A loop that the count-in runs through is behind the music.
      loop: this.loopFrom((start === 'jump' || countIn > 0 ? null : this.entryAt(moment)) ?? position),
      end,
      tempo,
      chart,
    };
    if (countIn > 0) {
      const nextBeat = 0 - floorCount(1e-6 - tempo.beatsAt(position));
      music.start = Math.min(
        tempo.positionOf(nextBeat - countIn * tempo.placeOf(nextBeat).beatsInBar),
        position,
      );
    }
    this.schedule.begin({ ...music, entry: countIn > 0 ? position : null }, start, moment);
  }

  /**
   * Where the music will start, if it is being counted in at that moment.
   * @protected
   * @param {Moment} moment
   */
  entryAt(moment) {
    const { newest } = this.schedule;
    return countsIn(newest, placeAfter(newest, moment.run)) ? newest.entry : null;
  }

  /**
   * @protected
   * @type {(moment: Moment, start?: Start) => void}
   */
  carryOn(moment, start = 'carryOn') {
    this.begin(this.state, this.schedule.positionAt(moment), start, moment);
  }

  /** @type {(countIn: number, moment: Moment) => void} */
  #play(countIn, moment) {
    if (this.state === 'stopped') {
      this.begin('playing', countIn > 0 ? this.song.origin : this.#leadIn(), 'jump', moment, countIn);
    } else if (this.state === 'paused' && countIn === 0) {
      this.begin('playing', this.schedule.positionAt(moment), 'carryOn', moment);
    } else if (this.state === 'paused') {
      // The leg goes on, so no cue is given again. A count-in that was paused is replaced.
      const music = this.entryAt(moment) ?? this.schedule.positionAt(moment);
      this.begin('playing', music, 'regrid', moment, countIn);
    }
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
    return Math.min(origin, tempo.positionOf(0)) - scaled(this.settings.startDelay, this.speed);
  }
}
