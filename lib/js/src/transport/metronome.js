/** @import { Grid } from '../time/grid.js' */
/** @import { Value } from '../verbs/table.js' */
/** @import { Order } from '../verbs/verbs.js' */
/** @import { Moment, Schedule, Timing } from './schedule.js' */
/** @import { Song } from './song.js' */
/** @import { Tapped } from './tap_tempo.js' */
/** @import { TransportSettings } from './transport.js' */
import { TactusError } from '../error.js';
import { beatLength, floorCount } from '../time/segments.js';
import { steadyGrid } from '../time/tempo_plan.js';
import { clamp, fromSeconds, toSeconds } from '../time/units.js';
import { firstTickFrom, oneBeat } from '../timeline/ticks.js';
import { heardBpm } from '../timeline/timeline.js';
import { checkBpm } from '../verbs/arguments.js';
import { metronome } from './song.js';
import { TapTempo } from './tap_tempo.js';
import { Transport } from './transport.js';

/**
 * `map` with its steady beats so much later. The tempo bends on the way from `position`, by at most a quarter,
 * so no tick is lost or doubled. A bend that is under way is taken over.
 * @type {(map: Grid, position: number, seconds: number) => Grid}
 */
function nudged(map, position, seconds) {
  const steady = map.tempos[map.tempos.length - 1];
  const rate = steady.bpm / 60;
  const ahead =
    map.quartersAt(position) - (steady.quarter + (toSeconds(position - steady.start) - seconds) * rate);
  const span = Math.max(1, 4 * Math.abs(ahead));
  const bent = map.withTempoFrom(position, steady.bpm * (1 - ahead / span));
  return bent.withTempoFrom(position + fromSeconds(span / rate), steady.bpm);
}

/** A tempo with no end, which the operator changes with no jump in phase. */
export class Metronome extends Transport {
  #taps = new TapTempo();

  /**
   * It carries on the tempo and metre of music that is running, from the next bar line unless it is given a line.
   * With none running, it starts as its settings say.
   * @type {(schedule: Schedule, settings: TransportSettings, song: Song, timing: Timing) => Metronome}
   */
  static takeOver(schedule, settings, song, { now, line }) {
    const music = schedule.newest;
    if (!(music?.rate > 0))
      return new Metronome(schedule, settings, { ...song }).start(settings.paused, { now, line });
    const timing = { now, line: line ?? schedule.lineFrom('bar', now) };
    const position = schedule.positionAt(schedule.momentOf(timing));
    const { meter } = music.tempo.placeOf(floorCount(music.tempo.beatsAt(position) + 0.5));
    const same = metronome(clamp(heardBpm(music, position), 1, 1000), meter);
    return new Metronome(schedule, { ...settings, startDelay: 0 }, same).start(false, timing);
  }

  /** @type {(order: Order, now: number) => void} */
  check({ verb, value }, now) {
    if (value.type === 'seek') this.targetOf(value.target, this.schedule.momentAt(now));
    if (value.type === 'loopSong' || value.type === 'loopRange')
      throw new TactusError('loop needs a song: the metronome has no end');
    if (value.type === 'scale') checkBpm(this.#writtenBpm * this.speed * value.factor);
    if ((value.type === 'nudge' || value.type === 'downbeat') && this.state !== 'playing')
      throw new TactusError(`${verb} needs a metronome that is running`);
  }

  /** @type {(value: Value, timing: Timing) => void} */
  obey(value, timing) {
    const moment = this.schedule.momentOf(timing);
    const position = this.schedule.positionAt(moment);
    const map = this.song.tempo;
    if (value.type === 'bpm') {
      this.#setMap(map.withTempoFrom(position, value.bpm / this.speed), position);
    } else if (value.type === 'scale') {
      this.#setMap(map.withTempoFrom(position, this.#writtenBpm * value.factor), position);
    } else if (value.type === 'nudge') {
      this.#setMap(nudged(map, position, toSeconds(value.later) * this.speed), position);
    } else if (value.type === 'downbeat') {
      const { meter } = map.meters[map.meters.length - 1];
      const beat = floorCount(map.beatsAt(position) + 0.5);
      this.#setMap(map.withBarFrom(beat, { ...meter, beats: value.beats ?? meter.beats }), position);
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
    const { meters } = this.song.tempo;
    this.song.tempo = steadyGrid(this.#writtenBpm, meters[meters.length - 1].meter);
  }

  get #writtenBpm() {
    const { tempos } = this.song.tempo;
    return tempos[tempos.length - 1].bpm;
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
