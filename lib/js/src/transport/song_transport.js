/** @import { Loop, Turn } from '../timeline/timeline.js' */
/** @import { Value } from '../verbs/table.js' */
/** @import { Order } from '../verbs/verbs.js' */
/** @import { Moment, Schedule, Timing } from './schedule.js' */
/** @import { Song } from './song.js' */
/** @import { TransportSettings } from './transport.js' */
/** @import { WaitingList } from './waiting_list.js' */
import { TactusError } from '../error.js';
import { steadyGrid, withBeatsScaled } from '../time/tempo_plan.js';
import { clamp, toSeconds } from '../time/units.js';
import { placeAfter } from '../timeline/timeline.js';
import { checkBpm, numberArgument } from '../verbs/arguments.js';
import { fastest, longestLeadIn, shortestLoop, slowest } from '../verbs/limits.js';
import { isForTransport } from '../verbs/verbs.js';
import { rangeOfSection } from './song.js';
import { Transport } from './transport.js';

const mostTurns = 2;

/** Plays one song. */
export class SongTransport extends Transport {
  /** @type {Loop | null} */
  #range = null;
  /** The chart's map, or the operator's steady grid. What is played is this times `#octave`. */
  #baseTempo;
  #octave = 1;

  /** The epoch and the revision of the waiting list that were last foreseen. */
  #foreseen = '';

  /**
   * @param {Schedule} schedule
   * @param {TransportSettings} settings `loop` writes to them, so that the next song loops too.
   * @param {Song} song
   */
  constructor(schedule, settings, song) {
    super(schedule, settings, song);
    this.#baseTempo = song.tempo;
  }

  /** @type {(order: Order, now: number) => void} */
  check({ verb, value }, now) {
    if (['meter', 'tap', 'nudge', 'downbeat'].includes(value.type)) {
      throw new TactusError(`${verb} works on the metronome, and a song is loaded`);
    } else if (value.type === 'seek') {
      this.#checkPosition(
        'seek',
        'a position in seconds',
        this.targetOf(value.target, this.schedule.momentAt(now)),
      );
    } else if (value.type === 'loopRange') {
      const { begin, end } = this.#rangeOf(value.range, this.schedule.momentAt(now));
      if (end - begin < shortestLoop)
        throw new TactusError('a loop must end at least 0.02 s after it starts');
      this.#checkPosition('loop', 'a start in seconds', begin);
      this.#checkPosition('loop', 'an end in seconds', end);
    } else if (value.type === 'bpm' || value.type === 'scale') {
      const written = this.#bpmAt(this.schedule.momentAt(now));
      const bpm = value.type === 'bpm' ? value.bpm : written * this.speed * value.factor;
      const speed = value.type === 'bpm' ? bpm / written : this.speed * value.factor;
      checkBpm(bpm);
      if (this.#isCharted && (speed < slowest || speed > fastest))
        throw new TactusError(`bpm ${bpm} would play this chart at less than half or over twice its speed`);
    }
  }

  /**
   * Tells the schedule what the waiting orders will do to the song.
   * @type {(waiting: WaitingList, now: number) => void}
   */
  foresee(waiting, now) {
    const known = `${this.schedule.newest.epoch} ${waiting.revision}`;
    if (this.#foreseen === known) return;
    this.#foreseen = known;
    const sketch = this.schedule.sketch();
    const trial = new SongTransport(sketch, { ...this.settings }, { ...this.song });
    [trial.speed, trial.#range, trial.#baseTempo, trial.#octave] = [
      this.speed,
      this.#range,
      this.#baseTempo,
      this.#octave,
    ];
    const orders = waiting.copyFor(sketch);
    /** @type {(order: Order, timing: Timing) => void} */
    const obey = (order, timing) => {
      const { value } = order;
      if (
        value.type === 'stop' ||
        value.type === 'load' ||
        (value.type === 'source' && value.name !== 'song')
      ) {
        orders.clear();
        trial.obey({ type: 'stop' }, timing);
      } else if (isForTransport(order)) {
        trial.check(order, now);
        trial.obey(value, timing);
      }
    };
    if (this.schedule.newest.rate > 0) orders.advance(now, obey, Infinity);

    /** @type {Turn[]} */
    const turns = [];
    for (const { previousRun, state, start, speed, loop } of sketch.history.slice(1)) {
      // Orders for one line make one turn.
      const run = previousRun === 0 ? (turns.pop()?.previousRun ?? 0) : previousRun;
      if (turns.length === mostTurns) break;
      turns.push({ previousRun: run, state, start, speed, loop });
    }
    this.schedule.foresee(turns);
  }

  /** @type {(value: Value, timing: Timing) => void} */
  obey(value, timing) {
    const moment = this.schedule.momentOf(timing);
    if (value.type === 'loopSong') {
      if (value.on || !this.#range) this.settings.loop = value.on;
      this.#changeLoop(null, moment);
    } else if (value.type === 'loopRange') {
      this.#changeLoop(this.#rangeOf(value.range, moment), moment);
    } else if (value.type === 'bpm') {
      this.#setBpm(value.bpm, moment);
    } else if (value.type === 'scale') {
      this.#scaleTempo(value.factor, moment);
    } else {
      super.obey(value, timing);
    }
  }

  /**
   * Stops at the end of the song.
   * @param {number} now
   */
  advance(now) {
    const { schedule } = this;
    const { state, loop, start, end: last } = schedule.newest;
    if (state !== 'playing' || loop || last === null) return;
    const end = schedule.momentAfter(Math.max(last - start, 0));
    if (end.time <= now) this.begin('stopped', schedule.positionAt(end), 'carryOn', end);
  }

  /**
   * @protected
   * @param {number} start
   */
  loopFrom(start) {
    // A range that the song has left is over.
    this.#range &&= this.#withinSong(this.#range, start);
    const { origin, loopEnd, end } = this.song;
    if (this.#range || !this.settings.loop || end === null) return this.#range;
    return this.#withinSong({ begin: origin, end: start < loopEnd ? loopEnd : end }, start);
  }

  /** @type {(loop: Loop, start: number) => Loop | null} */
  #withinSong(loop, start) {
    const end = Math.min(loop.end, this.song.end ?? Infinity);
    return start < end && end - loop.begin >= shortestLoop ? { begin: loop.begin, end } : null;
  }

  /** @type {(verb: string, what: string, position: number) => void} */
  #checkPosition(verb, what, position) {
    const command = { verb, arguments: [toSeconds(position)] };
    if (this.song.end !== null) numberArgument(command, 0, what, -longestLeadIn, toSeconds(this.song.end));
  }

  /** @type {(range: Loop | string, moment: Moment) => Loop} */
  #rangeOf(range, moment) {
    return typeof range === 'string'
      ? rangeOfSection(this.song, range, this.schedule.positionAt(moment))
      : range;
  }

  /** @type {(range: Loop | null, moment: Moment) => void} */
  #changeLoop(range, moment) {
    const timeline = this.schedule.newest;
    const { loop, state } = timeline;
    this.#range = range;
    let position = this.schedule.positionAt(moment);
    // On the very end of a loop that is being changed, the song has not gone round again.
    const wraps =
      loop && moment.run > 0 && position === loop.begin && placeAfter(timeline, moment.run).pass > 0;
    if (wraps && (!this.settings.loop || range || loop.end < this.song.loopEnd)) position = loop.end;
    if (!range || (this.entryAt(moment) ?? position) < range.end)
      this.begin(state, position, 'carryOn', moment);
    else this.begin(state, state === 'stopped' ? this.song.origin : range.begin, 'jump', moment);
  }

  /** Notes and cues that stand on the chart's beats must move with the tempo. */
  get #isCharted() {
    const { chart } = this.song;
    return chart !== null && chart.hasTempo && chart.notes.length + chart.cues.length > 0;
  }

  /** @param {Moment} moment */
  #bpmAt(moment) {
    return this.song.tempo.bpmAt(this.schedule.positionAt(moment));
  }

  /** @type {(bpm: number, moment: Moment) => void} */
  #setBpm(bpm, moment) {
    const speed = bpm / this.#bpmAt(moment);
    if (this.#isCharted) {
      this.speed = clamp(speed, slowest, fastest);
      return this.carryOn(moment);
    }
    // Twice or half of the tempo that is shown means the same beats at another octave, and not a steady grid.
    const rounding = 1e-3;
    const map = this.song.tempo;
    const factor = [2, 0.5].find((each) => Math.abs(speed / this.speed / each - 1) < rounding);
    if (factor && map.tempos.length > 1) return this.#scaleTempo(factor, moment);
    this.#baseTempo = steadyGrid(bpm / this.speed, map.placeOf(0).meter, toSeconds(map.positionOf(0)));
    this.song.tempo = this.#baseTempo;
    this.#octave = 1;
    this.carryOn(moment, 'regrid');
  }

  /** @type {(factor: number, moment: Moment) => void} */
  #scaleTempo(factor, moment) {
    if (this.#isCharted) {
      this.speed *= factor;
      return this.carryOn(moment);
    }
    const octave = this.#octave * factor;
    this.song.tempo = octave === 1 ? this.#baseTempo : withBeatsScaled(this.#baseTempo, octave);
    this.#octave = octave;
    this.carryOn(moment, 'regrid');
  }
}
