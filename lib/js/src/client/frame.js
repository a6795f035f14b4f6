/** @import { Chart, Event, SongTime, State } from '../types.js' */
/** @import { Drawing } from './drawing.js' */
/** @import { Counters } from './counters.js' */
import { countWhile } from '../time/search.js';
import { floorCount } from '../time/segments.js';
import { tempoMapOf } from '../time/tempo_map.js';
import { clamp, fromSeconds, toSeconds } from '../time/units.js';

/** @type {<Item extends {time: number}>(items: Item[] | undefined, from: number, ahead: number) => Item[]} */
function between(items = [], from, ahead) {
  const to = toSeconds(fromSeconds(from) + fromSeconds(ahead));
  return items.slice(
    countWhile(items, ({ time }) => time < from),
    countWhile(items, ({ time }) => time <= to),
  );
}

/** The `Frame` of types.js. */
export class Frame {
  /**
   * @param {number} time
   * @param {Event[]} events
   * @param {SongTime} input
   * @param {Drawing} drawing
   * @param {Counters} counters
   */
  constructor(time, events, input, drawing, counters) {
    this.time = time;
    /** @type {State} */
    this.state = counters.state;
    this.events = events;
    this.onBeat = events.some(({ type }) => type === 'beat');
    this.onBar = events.some(({ type }) => type === 'bar');
    this.position = toSeconds(drawing.position);
    this.bpm = drawing.bpm;
    this.beats = drawing.beats;
    // A position that is rounded to the nanosecond can fall a hair before its own beat.
    this.beat = floorCount(this.beats + 1e-7);
    const place = drawing.tempo.placeOf(this.beat);
    this.meter = place.meter;
    this.bar = place.bar;
    this.beatInBar = place.beatInBar;
    this.beatPhase = clamp(this.beats - this.beat, 0, 1);
    this.barPhase = (place.beatInBar + this.beatPhase) / place.beatsInBar;
    this.input = input;
    this.totalBeats = counters.beats;
    this.totalBars = counters.bars;
    this.elapsed = toSeconds(counters.elapsed);
    this.tempo = tempoMapOf(drawing.tempo);
    /** @type {Chart | null} */
    this.chart = drawing.chart;
  }

  /** @param {string} name */
  onDivision(name) {
    return this.events.some((event) => event.type === 'division' && event.name === name);
  }

  /** @param {number} seconds */
  upcomingNotes(seconds) {
    return between(this.chart?.notes, this.position, seconds);
  }

  /** @param {number} seconds */
  upcomingCues(seconds) {
    return between(this.chart?.cues, this.position, seconds);
  }

  /** @param {number} position */
  timeUntil(position) {
    return position - this.position;
  }

  /** @param {number} position */
  beatsUntil(position) {
    return this.tempo.beatsAt(position) - this.beats;
  }
}
