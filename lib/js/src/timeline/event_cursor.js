/** @import { State } from '../types.js' */
/** @import { Step } from './next_in_song.js' */
/** @import { DueEvent, LoopPlace, Timeline } from './timeline.js' */
import { countWhile } from '../time/search.js';
import { second } from '../time/units.js';
import { NextInSong } from './next_in_song.js';
import {
  finalPosition,
  isTicking,
  makeEvent,
  placeAfter,
  placeAt,
  runTo,
  timeAfter,
  timelineAt,
} from './timeline.js';

/** Of an epoch that it learns of late, the cursor still gives what fell due this long before its last call. */
const catchUp = 2 * second;

/**
 * Walks through a history, giving each event once and in order.
 *
 * It remembers which beat, division and cue come next, and not how far the clock has run. So a refinement
 * can move an event, even into the past, but can neither repeat nor drop it.
 */
export class EventCursor {
  /** @type {number | null} */
  #epoch = null;
  /** @type {State | null} */
  #state = null;
  /** Every event that was known and due by then has been given. */
  #drained = 0;
  /** Where the cursor came into this pass. */
  #entered = { pass: 0, position: 0 };
  /** The position of the latest step. */
  #reached = 0;
  #ended = false;
  /** @type {number | null} Set while a jump event is owed. */
  #jumpedFrom = null;
  #owesState = false;
  #song = new NextInSong();

  /**
   * Starts at `time`, or starts again there in the history of another daemon, which is a jump.
   * @type {(history: readonly Timeline[], time: number) => void}
   */
  start(history, time) {
    if (this.#epoch !== null) this.#jumpedFrom = this.#reached;
    this.#epoch = null;
    this.#drained = time;
    this.#enter(timelineAt(history, time), null);
  }

  /**
   * The next event that is due by `now`. The first call starts the cursor.
   * @type {(history: readonly Timeline[], now: number) => DueEvent | null}
   */
  next(history, now) {
    if (history.length === 0) return null;
    if (this.#epoch === null) this.start(history, now);
    for (;;) {
      const later = countWhile(history, ({ epoch }) => epoch <= Number(this.#epoch));
      const timeline = history[later - 1]?.epoch === this.#epoch ? history[later - 1] : null;
      const after = later < history.length ? history[later] : null;
      const step = timeline && this.#nextStep(timeline, after);
      if (timeline && step) {
        const due = this.#timeOf(step, timeline);
        if (due > now) break;
        const event = this.#take(step, timeline, due);
        if (event) return event;
      } else if (after && after.since <= now) {
        this.#enter(after, timeline);
      } else {
        break;
      }
    }
    this.#drained = Math.max(this.#drained, now);
    return null;
  }

  /** @type {(step: Step, timeline: Timeline) => number} */
  #timeOf(step, timeline) {
    return timeAfter(timeline, runTo(timeline, this.#entered.pass, step.position));
  }

  /**
   * Null if nothing more comes before the handover to `after`.
   * @type {(timeline: Timeline, after: Timeline | null) => Step | null}
   */
  #nextStep(timeline, after) {
    const { pass, position } = this.#entered;
    this.#song.adoptDocuments(timeline, position, this.#reached);
    if (this.#jumpedFrom !== null) return { action: 'jump', position, index: 0, division: 0 };
    if (this.#owesState) return { action: 'state', position, index: 0, division: 0 };
    const moving = isTicking(timeline.state) && timeline.rate > 0 && !this.#ended;
    const step = moving ? this.#song.peek(timeline) : null;
    if (!step || !after) return step;
    if (after.epoch !== timeline.epoch + 1) return this.#timeOf(step, timeline) < after.since ? step : null;
    // What belongs to the song's very end, or to a beat already given, comes before the handover.
    const run = runTo(timeline, pass, step.position);
    const closing =
      step.action === 'bar' || step.action === 'end' || step.position === finalPosition(timeline);
    return run < after.previousRun || (closing && run === after.previousRun) ? step : null;
  }

  /** @type {(step: Step, timeline: Timeline, due: number) => DueEvent | null} */
  #take(step, timeline, due) {
    const { action, position } = step;
    const { pass } = this.#entered;
    if (action === 'wrap') {
      this.#jumpedFrom = position;
      this.#seek(timeline, { pass: pass + 1, position: Number(timeline.loop?.begin) });
      return null;
    }
    const event = makeEvent(action, due, timeline, { pass, position });
    this.#reached = position;
    if (action === 'jump') {
      event.from = Number(this.#jumpedFrom);
      this.#jumpedFrom = null;
    } else if (action === 'state') {
      this.#owesState = false;
    } else if (action === 'end') {
      this.#ended = true;
    } else {
      this.#song.take(step, timeline, event);
    }
    return event;
  }

  /** @type {(timeline: Timeline, last: Timeline | null) => void} */
  #enter(timeline, last) {
    const first = this.#epoch === null;
    const before = last?.epoch === timeline.epoch - 1 ? last : null;
    const missed = timeline.since < this.#drained - (first ? 0 : catchUp);
    const place = missed ? placeAt(timeline, this.#drained) : { pass: 0, position: timeline.start };
    const { pass, position: entered } = this.#entered;
    const reached = this.#reached;

    let continues = false;
    if (before) {
      const left = placeAfter(before, timeline.previousRun);
      // Ticks that were given past the handover stand, and are not given again when the song goes on from there.
      const overran = left.pass < pass || (left.pass === pass && left.position < reached);
      continues = !timeline.jump && !missed && left.pass === pass;
      if (!continues || (overran && reached > entered)) {
        // A handover on the end of a loop comes before the wrap, so the song leaves from that end.
        this.#jumpedFrom = overran
          ? reached
          : before.loop && left.pass > pass
            ? before.loop.end
            : left.position;
      }
    } else if (!first) {
      this.#jumpedFrom = reached;
    }

    if (before && continues && (isTicking(before.state) || before.rate === 0)) {
      this.#entered = place;
      this.#reached = place.position;
      this.#ended &&= !timeline.loop && (timeline.end ?? -Infinity) <= (before.end ?? -Infinity);
    } else {
      this.#seek(timeline, place);
      // A client that joins after the end has not seen the song end.
      this.#ended = missed && place.position >= finalPosition(timeline);
    }
    this.#owesState ||= this.#state !== timeline.state;
    this.#state = timeline.state;
    this.#epoch = timeline.epoch;
  }

  /** @type {(timeline: Timeline, place: LoopPlace) => void} */
  #seek(timeline, place) {
    this.#entered = place;
    this.#reached = place.position;
    this.#song.seek(timeline, place.position);
  }
}
