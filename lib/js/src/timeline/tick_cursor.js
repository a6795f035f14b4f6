/** @import { State } from '../types.js' */
/** @import { Tick } from './next_ticks.js' */
/** @import { DueEvent, LoopPlace, Timeline } from './timeline.js' */
import { second, toSeconds } from '../time/units.js';
import { NextTicks } from './next_ticks.js';
import {
  countsIn,
  finalPosition,
  findAfter,
  findEpoch,
  isTicking,
  makeEvent,
  placeAfter,
  placeAt,
  runTo,
  timeAfter,
  timelineAt,
} from './timeline.js';

/**
 * What comes next in `timeline`. With no tick, it is the handover to that timeline.
 * @typedef {{tick: Tick | null, time: number, timeline: Timeline, pass: number}} TickStep
 */

/** Of a jump that it learns of late, the cursor still gives what fell due this long before its last call. */
const catchUp = 2 * second;

/**
 * The event cursor's place among everything but cues.
 *
 * It remembers which beat and division come next, and not how far the clock has run. So a refinement can
 * move a tick, even into the past, but can neither repeat nor drop it.
 */
export class TickCursor {
  started = false;
  #epoch = 0;
  /** @type {State | null} */
  #state = null;
  #drained = 0;
  /** Where the cursor came into this pass. */
  #entered = { pass: 0, position: 0 };
  /** The position of the latest event. */
  #reached = 0;
  #ended = false;
  /** @type {number | null} Set while a jump event is owed. */
  #jumpedFrom = null;
  #owesState = false;
  #next = new NextTicks();

  /**
   * Starts at `time`, or starts again there, which is a jump.
   * @type {(history: readonly Timeline[], time: number) => void}
   */
  start(history, time) {
    if (this.started) this.#jumpedFrom = this.#reached;
    this.started = false;
    this.#drained = time;
    this.#enter(timelineAt(history, time), null, null);
  }

  /**
   * What comes next, whether it is due or not.
   * @type {(history: readonly Timeline[]) => TickStep | null}
   */
  peek(history) {
    const timeline = findEpoch(history, this.#epoch);
    const after = findAfter(history, this.#epoch);
    const tick = timeline && this.#nextTick(timeline);
    if (timeline && tick) {
      const { pass } = this.#entered;
      const run = runTo(timeline, pass, tick.position);
      const step = { tick, time: timeAfter(timeline, run), timeline, pass };
      if (!after || tick.kind === 'jump' || tick.kind === 'state') return step;
      // The bar of a beat that was given comes before the handover. So does the end, unless the music goes on.
      const closing = tick.kind === 'bar' || (tick.kind === 'end' && !isTicking(after.state));
      const inTime = run < after.previousRun || (closing && run === after.previousRun);
      if (after.epoch === timeline.epoch + 1 ? inTime : step.time < after.since) return step;
    }
    return after && { tick: null, time: after.since, timeline: after, pass: 0 };
  }

  /**
   * Takes the step that `peek` has just given. A wrap or a handover is no event.
   * @type {(step: TickStep, history: readonly Timeline[]) => DueEvent | null}
   */
  take({ tick, time, timeline, pass }, history) {
    if (!tick) {
      this.#enter(timeline, findEpoch(history, this.#epoch), findAfter(history, timeline.epoch));
      return null;
    }
    const { kind, position } = tick;
    if (kind === 'wrap') {
      this.#jumpedFrom = position;
      this.#seek(timeline, { pass: pass + 1, position: Number(timeline.loop?.begin) });
      return null;
    }
    const event = makeEvent(kind, time, timeline, { pass, position });
    if ((kind === 'jump' || kind === 'state') && countsIn(timeline, { pass, position }))
      event.end = toSeconds(Number(timeline.entry));
    this.#reached = position;
    if (kind === 'jump') {
      event.from = Number(this.#jumpedFrom);
      this.#jumpedFrom = null;
    } else if (kind === 'state') {
      this.#owesState = false;
    } else if (kind === 'end') {
      this.#ended = true;
    } else {
      this.#next.take(tick, timeline, event);
    }
    return event;
  }

  /** @param {DueEvent} cue It has been given. */
  passBy({ epoch, pass, position }) {
    if (epoch === this.#epoch && pass === this.#entered.pass)
      this.#reached = Math.max(this.#reached, position);
  }

  /** @param {number} now Every step that was known and due by then has been taken. */
  drain(now) {
    this.#drained = Math.max(this.#drained, now);
  }

  /** @type {(timeline: Timeline) => Tick | null} */
  #nextTick(timeline) {
    const { position } = this.#entered;
    this.#next.adoptDivisions(timeline, this.#reached);
    if (this.#jumpedFrom !== null) return { kind: 'jump', position, index: 0, division: 0 };
    if (this.#owesState) return { kind: 'state', position, index: 0, division: 0 };
    return isTicking(timeline.state) && timeline.rate > 0 && !this.#ended ? this.#next.peek(timeline) : null;
  }

  /** @type {(timeline: Timeline, last: Timeline | null, after: Timeline | null) => void} */
  #enter(timeline, last, after) {
    const before = last?.epoch === timeline.epoch - 1 ? last : null;
    const { pass, position: entered } = this.#entered;
    const reached = this.#reached;
    const missed = timeline.since < this.#drained - (this.started ? catchUp : 0);
    const place = missed
      ? placeAt(timeline, Math.min(this.#drained, after?.since ?? Infinity))
      : { pass: 0, position: timeline.start };
    const leftBehind = missed && (place.pass > 0 || this.#next.isBehind(timeline, place.position));

    let continues = false;
    if (before) {
      let left = placeAfter(before, timeline.previousRun);
      // A handover on the end of a loop comes before the wrap, so the song leaves from that end.
      const unwrapped = left.pass > pass;
      if (unwrapped) left = { pass, position: Number(before.loop?.end) };
      // Ticks that were given past the handover stand, and are not given again when the song goes on from there.
      const overran = left.pass < pass || left.position < reached;
      const meets = left.pass === pass && (!unwrapped || timeline.start === left.position);
      continues = !timeline.jump && !leftBehind && meets;
      if (!continues || (overran && reached > entered)) this.#jumpedFrom = overran ? reached : left.position;
    } else if (this.started) {
      this.#jumpedFrom = reached;
    }

    if (before && continues && (isTicking(before.state) || before.rate === 0)) {
      this.#entered = { pass: 0, position: timeline.start };
      this.#reached = timeline.start;
      this.#ended &&= !timeline.loop && (timeline.end ?? -Infinity) <= (before.end ?? -Infinity);
    } else {
      this.#seek(timeline, place);
      // A client that joins after the end has not seen the song end.
      this.#ended = missed && place.position >= finalPosition(timeline);
    }
    this.#owesState ||= this.#state !== timeline.state;
    this.#state = timeline.state;
    this.#epoch = timeline.epoch;
    this.started = true;
  }

  /** @type {(timeline: Timeline, place: LoopPlace) => void} */
  #seek(timeline, place) {
    this.#entered = place;
    this.#reached = place.position;
    this.#next.seek(timeline, place);
  }
}
