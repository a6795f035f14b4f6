/** @import { Chart, EventType, Fraction } from '../types.js' */
/** @import { ExactDivision } from './division.js' */
/** @import { DueEvent, Timeline } from './timeline.js' */
import { countWhile } from '../time/search.js';
import { fromSeconds } from '../time/units.js';
import { doublesFirstTick, firstTickFrom, never, oneBeat, tickingFrom, tickPosition } from './ticks.js';
import { finalPosition } from './timeline.js';

/** @typedef {{action: EventType | 'wrap', position: number, index: number, division: number}} Step */

/** @type {(a: ExactDivision, b: ExactDivision) => boolean} */
const isSame = (a, b) =>
  a.name === b.name && a.beats.numerator === b.beats.numerator && a.beats.denominator === b.beats.denominator;

/** Which beat, tick, medium and cue come next in one pass through a song. */
export class NextInSong {
  #beat = 0;
  /** @type {Step | null} */
  #owedBar = null;
  #cue = 0;
  #medium = 0;
  /** @type {number[]} */
  #counts = [];
  // What the indices refer to. A client gets these documents some time after their timeline.
  /** @type {Chart | null} */
  #chart = null;
  /** @type {readonly ExactDivision[]} */
  #divisions = [];

  /** @type {(timeline: Timeline, position: number) => void} */
  seek(timeline, position) {
    this.#beat = firstTickFrom(timeline.tempo, oneBeat, position);
    this.#owedBar = null;
    this.#seekChart(timeline.chart, position);
    this.#divisions = [];
    this.#adoptDivisions(timeline, position);
  }

  /**
   * Cues that fell due while the chart was on its way are still given; ticks that old are of no use.
   * @type {(timeline: Timeline, entered: number, reached: number) => void}
   */
  adoptDocuments(timeline, entered, reached) {
    if (timeline.chart !== this.#chart) this.#seekChart(timeline.chart, entered);
    if (timeline.divisions !== this.#divisions) this.#adoptDivisions(timeline, reached);
  }

  /** @type {(timeline: Timeline) => Step | null} */
  peek(timeline) {
    if (this.#owedBar) return this.#owedBar;
    const { tempo, loop, start } = timeline;
    const end = finalPosition(timeline);
    /** @type {Step | null} */
    let first = null;
    // Of two at one position, that which is offered first comes first.
    /** @type {(action: Step['action'], position: number, index?: number, division?: number) => void} */
    const offer = (action, position, index = 0, division = 0) => {
      if (!first || position < first.position) first = { action, position, index, division };
    };
    /** @type {(action: EventType, beats: Fraction, from: number, division?: number) => void} */
    const offerTick = (action, beats, from, division) => {
      const count = tickingFrom(tempo, beats, from);
      if (count === never) return;
      const position = tickPosition(tempo, beats, count);
      if (position < end && !doublesFirstTick(timeline, beats, position))
        offer(action, position, count, division);
    };

    const chart = this.#chart;
    if (loop) offer('wrap', loop.end);
    if (chart && this.#medium < chart.media.length && end > 0) offer('media', 0, this.#medium);
    offerTick('beat', oneBeat, this.#beat);
    this.#divisions.forEach(({ beats }, place) => offerTick('division', beats, this.#counts[place], place));
    // The song's end belongs to no beat, but a cue may stand there.
    if (chart && this.#cue < chart.cues.length)
      offer('cue', fromSeconds(chart.cues[this.#cue].time), this.#cue);
    if (end < Infinity) offer('end', Math.max(end, start));
    return first;
  }

  /**
   * Moves past `step`, and fills in what its event says of the song.
   * @type {(step: Step, timeline: Timeline, event: DueEvent) => void}
   */
  take(step, timeline, event) {
    const { action, index } = step;
    event.index = index;
    if (action === 'beat') {
      const { bar, beatInBar } = timeline.tempo.placeOf(index);
      event.bar = bar;
      event.beatInBar = beatInBar;
      this.#beat = index + 1;
      if (beatInBar === 0) this.#owedBar = { ...step, action: 'bar', index: bar };
    } else if (action === 'bar') {
      event.bar = index;
      this.#owedBar = null;
    } else if (action === 'division') {
      event.name = this.#divisions[step.division].name;
      this.#counts[step.division] = index + 1;
    } else if (action === 'media' && this.#chart) {
      event.name = this.#chart.media[this.#medium++];
    } else if (action === 'cue' && this.#chart) {
      const cue = this.#chart.cues[this.#cue++];
      event.name = cue.id;
      event.arguments = cue.arguments;
    }
  }

  /** @type {(chart: Chart | null, position: number) => void} */
  #seekChart(chart, position) {
    this.#chart = chart;
    if (!chart) return;
    this.#cue = countWhile(chart.cues, (cue) => fromSeconds(cue.time) < position);
    this.#medium = position <= 0 ? 0 : chart.media.length;
  }

  /** @type {(timeline: Timeline, position: number) => void} */
  #adoptDivisions({ divisions, tempo }, position) {
    this.#counts = divisions.map((division) => {
      const was = this.#divisions.findIndex((known) => isSame(known, division));
      return was >= 0 ? this.#counts[was] : firstTickFrom(tempo, division.beats, position);
    });
    this.#divisions = divisions;
  }
}
