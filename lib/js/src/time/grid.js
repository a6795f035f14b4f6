/** @import { BeatPlace, Meter } from '../types.js' */
/** @import { MeterSegment, TempoSegment } from './segments.js' */
import { countWhile } from './search.js';
import { barLength, beatLength, beatsInBar, floorCount, samePlace } from './segments.js';
import { clamp, fromSeconds, second, toSeconds } from './units.js';

/** Charts use absurd tempos for visual tricks. Faster stretches keep their timing but have no ticks. */
const fastestTicking = 10_000;

/**
 * The place of the last segment that passes `test`, or else of the first.
 * @type {<Segment>(segments: Segment[], test: (segment: Segment) => boolean) => number}
 */
const holding = (segments, test) => Math.max(countWhile(segments, test) - 1, 0);
/** @type {(segment: TempoSegment | undefined, quarters: number) => boolean} */
const isAt = (segment, quarters) =>
  segment !== undefined && Math.abs(segment.quarter - quarters) <= samePlace;
/** @param {TempoSegment} segment */
const ticks = (segment) => (segment.kind === 'run' ? segment.bpm <= fastestTicking : segment.kind !== 'warp');
/** @type {(segment: MeterSegment, bars: number) => number} */
const barLine = (segment, bars) => segment.quarter + bars * segment.barLength;

/** @type {(segment: MeterSegment, beatInBar: number) => number} */
function lengthOfBeat(segment, beatInBar) {
  const full = beatLength(segment.meter);
  return Math.min(full, segment.barLength - beatInBar * full);
}

/** @type {<Segment>(all: Segment[], current: number, most: number) => Segment[]} */
function around(all, current, most) {
  const count = Math.min(most, all.length);
  const first = clamp(current - Math.floor(count / 4), 0, all.length - count);
  return all.slice(first, first + count);
}

/** A tempo map with its positions in nanoseconds. Immutable, and defined everywhere, before beat 0 too. */
export class Grid {
  /**
   * Neither list is empty, and both run forwards.
   * @param {TempoSegment[]} tempos
   * @param {MeterSegment[]} meters
   */
  constructor(tempos, meters) {
    this.tempos = tempos;
    this.meters = meters;
  }

  /** @param {number} quarters */
  positionAt(quarters) {
    const index = this.#firstFrom(quarters);
    let segment = this.tempos[index];
    if (isAt(segment, quarters)) {
      return (segment.kind === 'delay' ? (this.tempos[index + 1] ?? segment) : segment).start;
    }
    if (index > 0) {
      segment = this.tempos[index - 1];
      if (segment.kind === 'warp') return segment.start;
    }
    return segment.start + fromSeconds(((quarters - segment.quarter) * 60) / segment.bpm);
  }

  /** @param {number} position */
  quartersAt(position) {
    const segment = this.tempos[this.#tempoIndex(position)];
    if (segment.kind !== 'run' && position >= segment.start) return segment.quarter;
    return segment.quarter + (toSeconds(position - segment.start) * segment.bpm) / 60;
  }

  /** @param {number} beats */
  quartersOf(beats) {
    const beat = floorCount(beats);
    const segment = this.#meterOf(beat);
    const perBar = beatsInBar(segment);
    const bars = Math.floor((beat - segment.beat) / perBar);
    const inBar = beat - segment.beat - bars * perBar;
    const line = barLine(segment, bars);
    return line + inBar * beatLength(segment.meter) + (beats - beat) * lengthOfBeat(segment, inBar);
  }

  /** @param {number} quarters */
  beatsOf(quarters) {
    const segment = this.meters[this.#meterIndex(quarters)];
    const bars = floorCount((quarters - segment.quarter) / segment.barLength);
    const intoBar = quarters - barLine(segment, bars);
    const full = beatLength(segment.meter);
    const perBar = beatsInBar(segment);
    const inBar = clamp(floorCount(intoBar / full), 0, perBar - 1);
    return segment.beat + bars * perBar + inBar + (intoBar - inBar * full) / lengthOfBeat(segment, inBar);
  }

  /** @param {number} beats */
  positionOf(beats) {
    return this.positionAt(this.quartersOf(beats));
  }

  /** @param {number} position */
  beatsAt(position) {
    return this.beatsOf(this.quartersAt(position));
  }

  /** @param {number} position */
  bpmAt(position) {
    return this.tempos[this.#tempoIndex(position)].bpm;
  }

  /**
   * @param {number} beat
   * @returns {BeatPlace}
   */
  placeOf(beat) {
    const segment = this.#meterOf(beat);
    const perBar = beatsInBar(segment);
    const bars = Math.floor((beat - segment.beat) / perBar);
    const beatInBar = beat - segment.beat - bars * perBar;
    return { bar: segment.bar + bars, beatInBar, beatsInBar: perBar, meter: { ...segment.meter } };
  }

  /**
   * The first place from `quarters` on whose ticks are not left out, if there is one.
   * @param {number} quarters
   */
  nextTicking(quarters) {
    const { tempos } = this;
    let index = this.#firstFrom(quarters);
    if (!isAt(tempos[index], quarters)) {
      if (index === 0 ? tempos[0].bpm <= fastestTicking : ticks(tempos[index - 1])) return quarters;
    }
    while (index < tempos.length && !ticks(tempos[index])) ++index;
    if (index === tempos.length) return null;
    return isAt(tempos[index], quarters) ? quarters : tempos[index].quarter;
  }

  /**
   * The same up to `position`, and steady at `bpm` from there, with no jump in phase.
   * @param {number} position
   * @param {number} bpm
   */
  withTempoFrom(position, bpm) {
    const quarter = this.quartersAt(position);
    const tempos = this.tempos.filter(
      (segment) => segment.start < position || (segment.start === position && segment.quarter < quarter),
    );
    if (tempos.length === 0) {
      // The first segment also holds before its start, so the old tempo needs one of its own.
      const start = position - second;
      tempos.push({ start, quarter: this.quartersAt(start), bpm: this.tempos[0].bpm, kind: 'run' });
    }
    tempos.push({ start: position, quarter, bpm, kind: 'run' });
    return new Grid(tempos, this.meters);
  }

  /**
   * The same up to `beat`, which starts a bar of `meter`. The bar before it is cut short if need be.
   * @param {number} beat
   * @param {Meter} meter
   */
  withBarFrom(beat, meter) {
    const current = this.#meterOf(beat);
    const place = this.placeOf(beat);
    const first = beat - place.beatInBar;
    const line = barLine(current, place.bar - current.bar);
    const meters = this.meters.filter((segment) => segment.beat < first);
    if (meters.length === 0) {
      const quarter = line - current.barLength;
      meters.push({ ...current, bar: place.bar - 1, beat: first - place.beatsInBar, quarter });
    }
    const cut = place.beatInBar * beatLength(current.meter);
    if (cut > 0) meters.push({ ...current, bar: place.bar, beat: first, quarter: line, barLength: cut });
    const bar = place.bar + (cut > 0 ? 1 : 0);
    meters.push({ bar, beat, quarter: line + cut, meter, barLength: barLength(meter) });
    return new Grid(this.tempos, meters);
  }

  /**
   * As many segments around `position` as a timeline carries.
   * @param {number} position
   */
  excerpt(position) {
    return new Grid(
      around(this.tempos, this.#tempoIndex(position), 24),
      around(this.meters, this.#meterIndex(this.quartersAt(position)), 8),
    );
  }

  /** @param {number} quarters */
  #firstFrom(quarters) {
    return countWhile(this.tempos, (segment) => segment.quarter < quarters - samePlace);
  }

  /** @param {number} position */
  #tempoIndex(position) {
    return holding(this.tempos, (segment) => segment.start <= position);
  }

  /** @param {number} quarters */
  #meterIndex(quarters) {
    return holding(this.meters, (segment) => segment.quarter <= quarters);
  }

  /** @param {number} beat */
  #meterOf(beat) {
    return this.meters[holding(this.meters, (segment) => segment.beat <= beat)];
  }
}
