/** @import { State } from '../types.js' */
/** @import { Command } from '../client/command.js' */
/** @import { Grid } from '../time/grid.js' */
/** @import { ExactDivision } from '../timeline/division.js' */
/** @import { Loop } from '../timeline/timeline.js' */
/** @import { Change, Moment, Schedule } from './schedule.js' */
/** @import { Song } from './song.js' */
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { checkedMeter } from '../time/segments.js';
import { steadyGrid } from '../time/tempo_plan.js';
import { clamp, fromSeconds, millisecond, scaled, toSeconds } from '../time/units.js';
import { finalPosition } from '../timeline/timeline.js';
import { numberArgument, switchArgument, textArgument } from './arguments.js';
import { followingTaps, withMeterFromNextBar } from './metronome.js';
import { TapTempo } from './tap_tempo.js';

/** In seconds. */
export const longestLeadIn = 3600;
const furthestMetronomeSeek = 1e7;
const shortestLoop = 20 * millisecond;
const slowest = 0.5;
const fastest = 2;

/** Play, pause, seek and the rest, as decisions on a schedule. A call that throws has changed nothing. */
export class Transport {
  #schedule;
  #song;
  #settings;
  #speed = 1;
  /** @type {Loop | null} While looping; without one, the whole song. */
  #range = null;
  #taps = new TapTempo();

  /**
   * Begins the schedule's first epoch, at time 0.
   * @param {Schedule} schedule
   * @param {Song} song
   * @param {{paused: boolean, loop: boolean, startDelay: number, divisions: ExactDivision[]}} settings
   */
  constructor(schedule, song, settings) {
    this.#schedule = schedule;
    this.#song = song;
    this.#settings = settings;
    this.#begin(settings.paused ? 'paused' : 'playing', this.#leadIn(), true, { time: 0, run: 0, epoch: 0 });
  }

  /** @type {(command: Command, now: number) => void} */
  obey(command, now) {
    if (command.verb === 'cue') this.#schedule.fire(command, now);
    else this.#schedule.when(command.at, now, this.#changeFor(command, now));
  }

  /**
   * Makes the changes that are due, and stops at the end of the song.
   * @param {number} now
   */
  advance(now) {
    const schedule = this.#schedule;
    schedule.advance(now);
    const run = finalPosition(schedule.newest) - schedule.newest.start;
    if (this.#state !== 'playing' || run === Infinity) return;
    const end = schedule.momentAfter(Math.max(run, 0));
    if (end.time > now) return;
    schedule.forgetWaiting();
    this.#carryOn(end, 'stopped');
  }

  get #state() {
    return this.#schedule.newest.state;
  }

  /** @type {(command: Command, now: number) => Change} */
  #changeFor(command, now) {
    const song = this.#song;
    switch (command.verb) {
      case 'play':
        return (moment) => {
          if (this.#state === 'paused') this.#carryOn(moment, 'playing');
          if (this.#state === 'stopped') this.#begin('playing', this.#leadIn(), true, moment);
        };
      case 'pause':
        return (moment) => {
          if (this.#state === 'playing') this.#carryOn(moment, 'paused');
        };
      case 'stop':
        return (moment) => {
          this.#schedule.forgetWaiting();
          this.#jump('stopped', song.origin, moment);
        };
      case 'reset':
        return (moment) => this.#jump(this.#state, this.#state === 'stopped' ? song.origin : null, moment);
      case 'seek': {
        const target = this.#positionArgument(command, 0, 'a position in seconds');
        return (moment) => this.#jump(this.#state === 'playing' ? 'playing' : 'paused', target, moment);
      }
      case 'speed': {
        const speed = numberArgument(command, 0, 'a factor', slowest, fastest);
        return (moment) => {
          this.#speed = speed;
          this.#carryOn(moment);
        };
      }
      case 'loop':
        return this.#loopChange(command);
      case 'bpm':
        return this.#tempoChange(numberArgument(command, 0, 'a tempo', 1, 1000), now);
      case 'meter': {
        this.#needMetronome(command);
        const meter = checkedMeter(textArgument(command, 0, 'a metre, like 3/4'));
        return this.#correction((map, position) => withMeterFromNextBar(map, position, meter));
      }
      case 'tap':
        this.#needMetronome(command);
        return this.#correction((map, position, { time }) => {
          const tapped = this.#taps.tap(now);
          return (
            tapped &&
            followingTaps(map, position, tapped, this.#speed, this.#state === 'playing' ? time : null)
          );
        });
      default:
        throw new TactusError(`an offline clock has no command ${inQuotes(command.verb)}`);
    }
  }

  /** @type {(command: Command) => Change} */
  #loopChange(command) {
    if (this.#song.end === null) throw new TactusError('loop needs a song: the metronome has no end');
    const range =
      command.arguments.length < 2
        ? null
        : {
            begin: this.#positionArgument(command, 0, 'a start in seconds'),
            end: this.#positionArgument(command, 1, 'an end in seconds'),
          };
    if (range && range.end - range.begin < shortestLoop) {
      throw new TactusError('a loop must end at least 0.02 s after it starts');
    }
    const on = range !== null || switchArgument(command);
    return (moment) => {
      this.#settings.loop = on;
      this.#range = range;
      const pastIt = range && this.#state !== 'stopped' && this.#schedule.positionAt(moment) >= range.end;
      if (pastIt) this.#jump(this.#state, range.begin, moment);
      else this.#carryOn(moment);
    };
  }

  /** @type {(bpm: number, now: number) => Change} */
  #tempoChange(bpm, now) {
    const song = this.#song;
    const { chart } = song;
    if (!chart) return this.#correction((map, position) => map.withTempoFrom(position, bpm / this.#speed));
    if (!chart.hasTempo || chart.notes.length + chart.cues.length === 0) {
      return (moment) => {
        song.tempo = steadyGrid(
          bpm / this.#speed,
          song.tempo.placeOf(0).meter,
          toSeconds(song.tempo.positionOf(0)),
        );
        this.#jump(this.#state, this.#schedule.positionAt(moment), moment);
      };
    }
    // The notes and cues stand on the chart's beats, so the whole song changes speed.
    const speedAt = (/** @type {Moment} */ moment) =>
      bpm / song.tempo.bpmAt(this.#schedule.positionAt(moment));
    const speed = speedAt(this.#schedule.momentAt(now));
    if (speed < slowest || speed > fastest) {
      throw new TactusError(`bpm ${bpm} would play this chart at less than half or over twice its speed`);
    }
    return (moment) => {
      this.#speed = clamp(speedAt(moment), slowest, fastest);
      this.#carryOn(moment);
    };
  }

  /** @type {(correct: (map: Grid, position: number, moment: Moment) => Grid | null) => Change} */
  #correction(correct) {
    return (moment) => {
      const position = this.#schedule.positionAt(moment);
      const map = correct(this.#song.tempo, position, moment);
      if (!map) return;
      this.#song.tempo = map.excerpt(position);
      // From a stop the metronome starts afresh, with beat 0 at position 0.
      if (this.#state === 'stopped') this.#restartMetronome();
      this.#schedule.newest.tempo = this.#song.tempo;
    };
  }

  /** @param {Command} command */
  #needMetronome({ verb }) {
    if (this.#song.chart) throw new TactusError(`${verb} works on the metronome, and a song is loaded`);
  }

  #restartMetronome() {
    const { tempos, meters } = this.#song.tempo;
    if (!this.#song.chart)
      this.#song.tempo = steadyGrid(tempos[tempos.length - 1].bpm, meters[meters.length - 1].meter);
  }

  /** @type {(command: Command, index: number, what: string) => number} */
  #positionArgument(command, index, what) {
    const { end } = this.#song;
    const last = end === null ? furthestMetronomeSeek : toSeconds(end);
    return fromSeconds(numberArgument(command, index, what, -longestLeadIn, last));
  }

  #leadIn() {
    return (
      Math.min(this.#song.origin, this.#song.tempo.positionOf(0)) -
      scaled(this.#settings.startDelay, this.#speed)
    );
  }

  /** @type {(moment: Moment, state?: State) => void} */
  #carryOn(moment, state = this.#state) {
    this.#begin(state, this.#schedule.positionAt(moment), false, moment);
  }

  /**
   * With no position, to the lead-in.
   * @type {(state: State, position: number | null, moment: Moment) => void}
   */
  #jump(state, position, moment) {
    this.#restartMetronome();
    this.#begin(state, position ?? this.#leadIn(), true, moment);
  }

  /** @type {(state: State, start: number, jump: boolean, moment: Moment) => void} */
  #begin(state, start, jump, moment) {
    const { tempo, chart, origin, end } = this.#song;
    const { divisions } = this.#settings;
    let loop = this.#settings.loop && end !== null ? (this.#range ?? { begin: origin, end }) : null;
    if (loop && (start >= loop.end || loop.end - loop.begin < shortestLoop)) loop = null;
    this.#schedule.begin(
      { state, jump, start, speed: this.#speed, loop, end, tempo, chart, divisions },
      moment,
    );
  }
}
