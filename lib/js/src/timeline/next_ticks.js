/** @import { EventType, Fraction } from '../types.js' */
/** @import { ExactDivision } from './division.js' */
/** @import { DueEvent, LoopPlace, Timeline } from './timeline.js' */
import { doublesFirstTick, firstTickFrom, never, oneBeat, tickingFrom, tickPosition } from './ticks.js';
import { countsIn, finalPosition } from './timeline.js';

/** @typedef {{kind: EventType | 'wrap', position: number, index: number, division: number}} Tick */

/** @type {(a: ExactDivision, b: ExactDivision) => boolean} */
const isSame = (a, b) =>
  a.name === b.name && a.beats.numerator === b.beats.numerator && a.beats.denominator === b.beats.denominator;

/** Which beat, bar, division and medium come next in one pass through a song. */
export class NextTicks {
  #beat = 0;
  /** @type {Tick | null} */
  #owedBar = null;
  #medium = 0;
  /** @type {number[]} */
  #counts = [];
  /** @type {readonly ExactDivision[]} What the counts refer to. A client gets them some time after their timeline. */
  #divisions = [];

  /** @type {(timeline: Timeline, place: LoopPlace) => void} */
  seek(timeline, { pass, position }) {
    this.#beat = firstTickFrom(timeline.tempo, oneBeat, position);
    this.#owedBar = null;
    this.#medium = position <= 0 && !countsIn(timeline, { pass, position: 0 }) ? 0 : Infinity;
    this.#divisions = [];
    this.adoptDivisions(timeline, position);
  }

  /**
   * Ticks that fell due while a division was on its way are too old to be of use, so it counts from `position`.
   * @type {(timeline: Timeline, position: number) => void}
   */
  adoptDivisions({ divisions, tempo }, position) {
    if (divisions === this.#divisions) return;
    this.#counts = divisions.map((division) => {
      const was = this.#divisions.findIndex((known) => isSame(known, division));
      return was >= 0 ? this.#counts[was] : firstTickFrom(tempo, division.beats, position);
    });
    this.#divisions = divisions;
  }

  /**
   * Whether a beat before `position` has yet to be given.
   * @type {(timeline: Timeline, position: number) => boolean}
   */
  isBehind({ tempo }, position) {
    return firstTickFrom(tempo, oneBeat, position) > this.#beat;
  }

  /** @type {(timeline: Timeline) => Tick | null} */
  peek(timeline) {
    if (this.#owedBar) return this.#owedBar;
    const { tempo, loop, start, chart } = timeline;
    const end = finalPosition(timeline);
    /** @type {Tick | null} */
    let first = null;
    // Of two at one position, that which is offered first comes first.
    /** @type {(kind: Tick['kind'], position: number, index?: number, division?: number) => void} */
    const offer = (kind, position, index = 0, division = 0) => {
      if (!first || position < first.position) first = { kind, position, index, division };
    };
    /** @type {(kind: EventType, beats: Fraction, from: number, division?: number) => void} */
    const offerTick = (kind, beats, from, division) => {
      const count = tickingFrom(tempo, beats, from);
      if (count === never) return;
      const position = tickPosition(tempo, beats, count);
      // The song's end belongs to no beat.
      if (position < end && !doublesFirstTick(timeline, beats, position))
        offer(kind, position, count, division);
    };

    if (loop) offer('wrap', loop.end);
    if (chart && this.#medium < chart.media.length && end > 0) offer('media', 0, this.#medium);
    offerTick('beat', oneBeat, this.#beat);
    this.#divisions.forEach(({ beats }, place) => offerTick('division', beats, this.#counts[place], place));
    if (end < Infinity) offer('end', Math.max(end, start));
    return first;
  }

  /**
   * Moves past `tick`, and fills in what its event says of the song.
   * @type {(tick: Tick, timeline: Timeline, event: DueEvent) => void}
   */
  take(tick, { tempo, chart }, event) {
    const { kind, index } = tick;
    event.index = index;
    if (kind === 'beat') {
      const { bar, beatInBar } = tempo.placeOf(index);
      event.bar = bar;
      event.beatInBar = beatInBar;
      this.#beat = index + 1;
      if (beatInBar === 0) this.#owedBar = { ...tick, kind: 'bar', index: bar };
    } else if (kind === 'bar') {
      event.bar = index;
      this.#owedBar = null;
    } else if (kind === 'division') {
      event.name = this.#divisions[tick.division].name;
      this.#counts[tick.division] = index + 1;
    } else if (kind === 'media' && chart) {
      event.name = chart.media[this.#medium++];
    }
  }
}
