/** @import { Grid } from '../time/grid.js' */
/** @import { Value } from '../verbs/table.js' */
/** @import { Moment, Schedule, Timing } from './schedule.js' */
/** @import { Song } from './song.js' */
/** @import { Tapped } from './tap_tempo.js' */
/** @import { TransportSettings } from './transport.js' */
import { TactusError } from '../error.js';
import { beatLength, floorCount } from '../time/segments.js';
import { steadyGrid } from '../time/tempo_plan.js';
import { fromSeconds, toSeconds } from '../time/units.js';
import { firstTickFrom, oneBeat } from '../timeline/ticks.js';
import { TapTempo } from './tap_tempo.js';
import { Transport } from './transport.js';

/** A tempo with no end, which the operator changes with no jump in phase. */
export class Metronome extends Transport {
  #taps = new TapTempo();

  /**
   * @param {Schedule} schedule
   * @param {TransportSettings} settings
   * @param {Song} song
   */
  constructor(schedule, settings, song) {
    super(schedule, settings, song);
    this.start(settings.paused);
  }

  /** @type {(value: Value, now: number) => void} */
  check({ type }) {
    if (type === 'loopSong' || type === 'loopRange')
      throw new TactusError('loop needs a song: the metronome has no end');
  }

  /** @type {(value: Value, timing: Timing) => void} */
  obey(value, timing) {
    const moment = this.schedule.momentOf(timing);
    const position = this.schedule.positionAt(moment);
    const map = this.song.tempo;
    if (value.type === 'bpm') {
      this.#setMap(map.withTempoFrom(position, value.bpm / this.speed), position);
    } else if (value.type === 'meter') {
      const beat = firstTickFrom(map, oneBeat, position);
      const { beatInBar, beatsInBar } = map.placeOf(beat);
      this.#setMap(map.withBarFrom(beat + ((beatsInBar - beatInBar) % beatsInBar), value.meter), position);
    } else if (value.type === 'tap') {
      const tapped = this.#taps.tap(timing.now);
      if (tapped) this.#setMap(this.#followingTaps(tapped, moment), position);
    } else {
      super.obey(value, timing);
    }
  }

  /** @protected */
  rewind() {
    const { tempos, meters } = this.song.tempo;
    this.song.tempo = steadyGrid(tempos[tempos.length - 1].bpm, meters[meters.length - 1].meter);
  }

  /** @type {(tapped: Tapped, moment: Moment) => Grid} */
  #followingTaps(tapped, moment) {
    const map = this.song.tempo;
    const position = this.schedule.positionAt(moment);
    const beats = map.beatsAt(position);
    const period = toSeconds(tapped.period) * this.speed;
    const bpm = (60 / period) * beatLength(map.placeOf(floorCount(beats)).meter);
    if (this.state !== 'playing') return map.withTempoFrom(position, bpm);
    // Bend the tempo until a tapped beat that is at least half a beat away, so that no tick is lost or doubled.
    const sinceTap = toSeconds(moment.time - tapped.beat) / toSeconds(tapped.period);
    const wait = Math.ceil(sinceTap + 0.5) - sinceTap;
    const quarters = map.quartersOf(Math.round(beats + wait + 0.1)) - map.quartersAt(position);
    const bent = map.withTempoFrom(position, (quarters * 60) / (wait * period));
    return bent.withTempoFrom(position + fromSeconds(wait * period), bpm);
  }

  /**
   * `map` counts the same beats, and is the same up to `position`.
   * @type {(map: Grid, position: number) => void}
   */
  #setMap(map, position) {
    this.song.tempo = map.excerpt(position);
    // From a stop the metronome starts afresh, with beat 0 at position 0.
    if (this.state === 'stopped') this.rewind();
    this.schedule.refine(this.song.tempo);
  }
}
