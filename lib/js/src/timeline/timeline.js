// The timeline: "at clock time T the song is at position P, moving at rate R". Times are in nanoseconds.
/** @import { Argument, Chart, Event, EventType, State } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
/** @import { ExactDivision } from './division.js' */
import { countWhile } from '../time/search.js';
import { scaled, second } from '../time/units.js';

/** @typedef {{begin: number, end: number}} Loop */
/** @typedef {{pass: number, position: number}} LoopPlace A position, and how often the loop had wrapped by then. */
/** @typedef {{serial: number, time: number, id: string, arguments: Argument[]}} LiveCue */
/** @typedef {Event} DueEvent An event in nanoseconds, but for its `end`, and due on the daemon's clock. */

/**
 * An epoch that will begin unless the command that waits for its line is cancelled. It gives no events: it only
 * tells a game what to draw. Another song counts as a stop.
 * @typedef {Pick<Timeline, 'previousRun' | 'state' | 'start' | 'speed' | 'loop'>} Turn
 */

/**
 * What the song does from `start` until the next epoch takes over.
 * @typedef {object} Timeline
 * @property {number} epoch
 * @property {number} revision
 * @property {State} state
 * @property {boolean} jump False when `start` is where the epoch before left off, with the same beat indices.
 * @property {number} since When `start` sounds.
 * @property {number} start
 * @property {number} rate Song time per clock time: the speed, and the sound card's drift.
 * @property {number} speed
 * @property {Loop | null} loop
 * @property {number | null} end
 * @property {number | null} entry Where the cues and notes begin, if not at `start`. Later than that, it ends a
 *   count-in.
 * @property {readonly Turn[]} turns Only the newest epoch's count.
 * @property {number} previousRun How far the epoch before this one ran.
 * @property {number} leg The music from one seek, restart or load to the next, named by its first epoch. A cue
 *   is given once in each pass of a leg.
 * @property {number} firstPass Of the leg, at `start`. Its passes are counted on through its epochs.
 * @property {Grid} tempo
 * @property {Chart | null} chart
 * @property {readonly ExactDivision[]} divisions
 * @property {boolean} awaitsChart The client lacks its chart so far, and will get it.
 * @property {boolean} awaitsEarlier The same for the epoch just before this one.
 */

/** A client that was cut off for up to this long is still given the cues that it missed. */
export const longestCatchUp = 60 * second;

/** @param {State} state */
export const isTicking = (state) => state === 'playing' || state === 'locked' || state === 'coasting';

/**
 * Song time covered since `start`, over all passes. Negative before `since`.
 * @type {(timeline: Timeline, time: number) => number}
 */
export const runAt = ({ since, rate }, time) => scaled(time - since, rate);

/** @type {(timeline: Timeline, run: number) => number} */
export const timeAfter = ({ since, rate }, run) => (rate > 0 ? since + scaled(run, 1 / rate) : since);

/** @type {(timeline: Timeline, pass: number, position: number) => number} */
export const runTo = ({ start, loop }, pass, position) =>
  position - start + (loop ? (loop.end - loop.begin) * pass : 0);

/** @type {(timeline: Timeline, run: number) => LoopPlace} */
export function placeAfter({ start, loop }, run) {
  const unrolled = start + run;
  if (!loop || unrolled < loop.end) return { pass: 0, position: unrolled };
  const length = loop.end - loop.begin;
  const into = (unrolled - loop.end) % length;
  return { pass: 1 + Math.round((unrolled - loop.end - into) / length), position: loop.begin + into };
}

/** @type {(timeline: Timeline, place: LoopPlace) => boolean} */
export const countsIn = ({ entry }, { pass, position }) => entry !== null && pass === 0 && position < entry;

/**
 * Makes `timeline` a part of the leg of `before`, the epoch just before it.
 * @type {(timeline: Timeline, before: Timeline) => void}
 */
export function goOnFrom(timeline, before) {
  const left = placeAfter(before, timeline.previousRun);
  const { pass } = left;
  if (countsIn(before, left)) timeline.entry ??= before.entry;
  timeline.leg = before.leg;
  // An epoch can leave a loop from its very end, in place of going round.
  timeline.firstPass = before.firstPass + pass - (pass > 0 && timeline.start === before.loop?.end ? 1 : 0);
}

/**
 * Where the song stops by itself, if it does.
 * @param {Timeline} timeline
 */
export const finalPosition = ({ loop, end }) => (loop || end === null ? Infinity : end);

/**
 * Held at `start` before `since`, and at `end` once the song is over.
 * @type {(timeline: Timeline, time: number) => LoopPlace}
 */
export function placeAt(timeline, time) {
  const place = placeAfter(timeline, Math.max(runAt(timeline, time), 0));
  place.position = Math.min(place.position, Math.max(finalPosition(timeline), timeline.start));
  return place;
}

/** @type {(timeline: Timeline, position: number) => number} */
export const heardBpm = ({ tempo, speed }, position) => tempo.bpmAt(position) * speed;

/** @type {(history: readonly Timeline[], epoch: number) => Timeline | null} */
export function findEpoch(history, epoch) {
  const found = findAfter(history, epoch - 1);
  return found?.epoch === epoch ? found : null;
}

/**
 * The first that is later than `epoch`.
 * @type {(history: readonly Timeline[], epoch: number) => Timeline | null}
 */
export function findAfter(history, epoch) {
  const index = countWhile(history, (timeline) => timeline.epoch <= epoch);
  return index < history.length ? history[index] : null;
}

/**
 * The timeline in force at `time`, or the oldest one. A history is by rising epoch, and here not empty.
 * @type {(history: readonly Timeline[], time: number) => Timeline}
 */
export function timelineAt(history, time) {
  let index = history.length - 1;
  while (index > 0 && history[index].since > time) --index;
  return history[index];
}

/** @type {(type: EventType, due: number, timeline: Timeline, place: LoopPlace) => DueEvent} */
export function makeEvent(type, due, timeline, { pass, position }) {
  const { epoch, state } = timeline;
  const bpm = heardBpm(timeline, position);
  const details = { index: 0, bar: 0, beatInBar: 0, name: '', arguments: [], end: null, from: 0 };
  return { type, due, position, epoch, pass, state, bpm, ...details };
}

/** @type {(cue: LiveCue, history: readonly Timeline[]) => DueEvent} */
export function liveCueEvent(cue, history) {
  const timeline = timelineAt(history, cue.time);
  const event = makeEvent('cue', cue.time, timeline, placeAt(timeline, cue.time));
  return { ...event, index: -1, name: cue.id, arguments: cue.arguments };
}
