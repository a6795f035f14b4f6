/** @import { Chart, Distance, Event, SongTime, State } from '../types.js' */
/** @import { Drawing } from './drawing.js' */
/** @import { Counters } from './counters.js' */
/** @import { Spot, Way } from '../timeline/way.js' */
import { scrolledBetween, scrollSpeedAt } from '../chart/scroll.js';
import { countWhile } from '../time/search.js';
import { floorCount } from '../time/segments.js';
import { gridOf, tempoMapOf } from '../time/tempo_map.js';
import { clamp, fromSeconds, scaled, toMilliseconds, toSeconds } from '../time/units.js';

/**
 * Each turn of the items that will be played within `seconds`.
 * @type {<Item extends {time: number}>(way: Way, items: Item[] | undefined, seconds: number) => {item: Item, spot: Spot}[]}
 */
function turnsOf(way, items = [], seconds) {
  const turns = [];
  const before = (/** @type {number} */ end) => countWhile(items, ({ time }) => fromSeconds(time) < end);
  let left = fromSeconds(seconds);
  for (const [stretch, { from, to, passes, countsIn }] of way.stretches.entries()) {
    for (let pass = 0; pass < passes && left >= 0; ++pass, left -= to - from) {
      if (countsIn) continue;
      for (const item of items.slice(before(from), before(Math.min(to, from + left + 1))))
        turns.push({ item, spot: { stretch, pass, position: fromSeconds(item.time) } });
    }
  }
  return turns;
}

/** The `Frame` of types.js. */
export class Frame {
  #way;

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
    const { end, loop, countsInTo } = drawing;
    this.length = end === null ? null : toSeconds(end);
    this.loop = loop && { begin: toSeconds(loop.begin), end: toSeconds(loop.end) };
    this.countsInTo = countsInTo === null ? null : toSeconds(countsInTo);
    this.#way = drawing.way;
  }

  /** @param {string} name */
  onDivision(name) {
    return this.events.some((event) => event.type === 'division' && event.name === name);
  }

  /** @param {number} seconds */
  upcomingNotes(seconds) {
    return turnsOf(this.#way, this.chart?.notes, seconds).map(({ item }) => item);
  }

  /** @param {number} seconds */
  upcomingCues(seconds) {
    return turnsOf(this.#way, this.chart?.cues, seconds).map(({ item }) => item);
  }

  /** @param {number} seconds */
  upcomingNoteDistances(seconds) {
    return turnsOf(this.#way, this.chart?.notes, seconds).map(({ spot }) =>
      this.#distance(spot, spot.position),
    );
  }

  /** @param {number} seconds */
  upcomingCueDistances(seconds) {
    return turnsOf(this.#way, this.chart?.cues, seconds).map(({ spot }) =>
      this.#distance(spot, spot.position),
    );
  }

  /** @param {number} position */
  timeUntil(position) {
    const spot = this.#way.nearest(fromSeconds(position));
    return spot ? toSeconds(this.#way.timeTo(spot)) : position - this.position;
  }

  /** @param {number} position */
  beatsUntil(position) {
    return this.distanceTo(position).beats;
  }

  /** @param {number} position */
  distanceTo(position) {
    const target = fromSeconds(position);
    return this.#distance(this.#way.nearest(target), target);
  }

  /** @param {number} position */
  dueAt(position) {
    const spot = this.#way.next(fromSeconds(position));
    if (!spot || position > (this.length ?? Infinity)) return null;
    const { from, due, rate } = this.#way.stretches[spot.stretch];
    return due === null ? null : toMilliseconds(due + scaled(spot.position - from, 1 / rate));
  }

  /** @param {number} beat */
  dueAtBeat(beat) {
    return this.dueAt(this.tempo.positionAt(beat));
  }

  /**
   * Along the way to `spot`, or with none straight to `target`.
   * @type {(spot: Spot | null, target: number) => Distance}
   */
  #distance(spot, target) {
    const here = fromSeconds(this.position);
    const tempo = gridOf(this.tempo);
    /** @param {(from: number, to: number) => number} measure */
    const measured = (measure) => (spot ? this.#way.sumTo(spot, measure) : measure(here, target));
    // The frame's count waits where it is while a correction catches up with it.
    const waiting = this.beats - tempo.beatsAt(here);
    return {
      time: toSeconds(measured((from, to) => to - from)),
      beats: measured((from, to) => tempo.beatsAt(to) - tempo.beatsAt(from)) - waiting,
      scroll:
        measured((from, to) => scrolledBetween(this.chart, tempo, from, to)) *
        scrollSpeedAt(this.chart, here),
      afterJump: spot !== null && this.#way.followsJump(spot),
    };
  }
}
