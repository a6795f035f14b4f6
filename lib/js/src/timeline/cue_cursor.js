/** @import { Chart, Cue } from '../types.js' */
/** @import { DueEvent, Loop, Timeline } from './timeline.js' */
import { countWhile } from '../time/search.js';
import { fromSeconds } from '../time/units.js';
import { CueMarks, rememberedPasses } from './cue_marks.js';
import {
  countsIn,
  finalPosition,
  findAfter,
  findEpoch,
  isTicking,
  longestCatchUp,
  makeEvent,
  placeAfter,
  placeAt,
  runAt,
  runTo,
  timeAfter,
  timelineAt,
} from './timeline.js';

/** @typedef {{kind: 'cue' | 'wrap', time: number, timeline: Timeline, pass: number, position: number}} CueStep */

/**
 * The event cursor's place among a chart's cues, which it gives once in each pass of the music.
 *
 * A client that is cut off runs ahead of a change that it does not yet know of. And a chart can be saved again
 * with its cues moved. So a place alone does not tell what has been given, and the cursor marks each cue, by
 * its key, with the passes in which it was. Where an epoch or a chart is still on its way, it waits, and
 * then gives what fell due meanwhile.
 */
export class CueCursor {
  /** Every cue that was known and due by then has been given. */
  #drained = 0;
  /** @type {number | null} */
  #epoch = null;
  #epochStart = 0;
  /** How often the loop has wrapped in this epoch. */
  #epochPass = 0;

  // The cursor's own numbers for passes rise from leg to leg.
  /** @type {number | null} */
  #leg = null;
  /** From the leg's count of passes to ours. */
  #legOffset = 0;
  #legFirst = 0;
  #pass = 0;
  #highestPass = 0;
  /** A ring of where it came into each of the latest passes. */
  #froms = new Float64Array(rememberedPasses);

  /** @type {readonly Cue[]} */
  #cues = [];
  /** @type {readonly number[]} */
  #keys = [];
  /** Whether the next two belong to this pass. */
  #located = false;
  #next = 0;
  /** The music had passed the cues before this one when their chart came. */
  #behind = 0;
  #marks = new CueMarks();

  /** @param {number} time In a history that has nothing to do with any before it. */
  start(time) {
    this.#drained = time;
    this.#epoch = this.#leg = null;
  }

  /**
   * Follows the music up to `now`, and gives the next cue if that is due.
   * @type {(history: readonly Timeline[], now: number) => CueStep | null}
   */
  peek(history, now) {
    if (this.#epoch === null) {
      const first = timelineAt(history, this.#drained);
      if (first.since > this.#drained && first.awaitsEarlier) return null;
      this.#enter(first, this.#drained);
    }
    for (;;) {
      const timeline = findEpoch(history, Number(this.#epoch));
      const after = findAfter(history, Number(this.#epoch));
      // The epoch was brought forward after the cursor had come into it.
      if (timeline && timeline.start !== this.#epochStart) this.#enter(timeline, timeline.since);

      let step = null;
      if (timeline && hasMusic(timeline, after)) {
        if (timeline.awaitsChart) return null;
        if (timeline.chart) this.#adopt(timeline, timeline.chart);
        step = this.#nextInSong(timeline);
        if (step && after && !precedes(step, after)) step = null;
      }
      if (!step && after?.awaitsEarlier) return null;

      if (step && step.time <= now) {
        if (step.kind === 'cue') return step;
        this.#wrap(step.timeline, now);
      } else if (!step && after && after.since <= now) {
        this.#enter(after, this.#drained - longestCatchUp);
      } else {
        this.#drained = Math.max(this.#drained, now);
        return null;
      }
    }
  }

  /**
   * Takes the cue that `peek` has just given.
   * @type {(step: CueStep) => DueEvent}
   */
  take(step) {
    const index = this.#next++;
    this.#marks.give(this.#keyOf(index), this.#pass);
    const { id, arguments: values, end } = this.#cues[index];
    return { ...makeEvent('cue', step.time, step.timeline, step), index, name: id, arguments: values, end };
  }

  /** @type {(timeline: Timeline) => CueStep | null} */
  #nextInSong(timeline) {
    const { chart, loop } = timeline;
    const pass = this.#epochPass;
    /** @type {(kind: CueStep['kind'], position: number) => CueStep} */
    const stepAt = (kind, position) => {
      return { kind, time: timeAfter(timeline, runTo(timeline, pass, position)), timeline, pass, position };
    };
    if (chart && this.#next < this.#cues.length) {
      const time = fromSeconds(this.#cues[this.#next].time);
      // A cue that was moved behind the music comes as soon as that goes on.
      if (loop ? time < loop.end : time <= finalPosition(timeline))
        return stepAt('cue', pass === 0 ? Math.max(time, musicStart(timeline)) : time);
    }
    return loop && stepAt('wrap', loop.end);
  }

  /** @type {(timeline: Timeline, earliest: number) => void} */
  #enter(timeline, earliest) {
    const joins = timeline.since < earliest && timeline.rate > 0;
    const entry = { pass: 0, position: timeline.entry ?? timeline.start };
    const joined = joins ? placeAfter(timeline, runAt(timeline, earliest)) : entry;
    const place = countsIn(timeline, joined) ? entry : joined;
    const newLeg = this.#leg !== timeline.leg;
    if (newLeg) {
      this.#leg = timeline.leg;
      this.#legFirst = this.#highestPass + 1;
      this.#legOffset = this.#legFirst - timeline.firstPass;
    }
    const pass = Math.max(this.#legOffset + timeline.firstPass + place.pass, this.#legFirst);
    // It can go back to a pass that it has run ahead of, and take that up where the music is.
    const remembered =
      pass === this.#pass || (pass < this.#pass && this.#highestPass - pass < rememberedPasses);
    const beenThere = !newLeg && !joins && remembered;
    if (!beenThere || place.position < this.#froms[pass % rememberedPasses]) {
      this.#beginPass(pass, place.position);
    } else if (this.#located || pass !== this.#pass) {
      this.#located = true;
      const first = this.#firstFrom(place.position);
      this.#behind = pass === this.#pass ? Math.min(this.#behind, first) : 0;
      this.#next = pass === this.#pass ? Math.min(this.#next, first) : first;
    }
    this.#pass = pass;
    this.#epoch = timeline.epoch;
    this.#epochStart = timeline.start;
    this.#epochPass = place.pass;
  }

  /** @type {(timeline: Timeline, now: number) => void} */
  #wrap(timeline, now) {
    const { begin, end } = /** @type {Loop} */ (timeline.loop);
    // However many passes have gone by with no cue in them, they take one step.
    const hasCues = timeline.chart && this.#firstFrom(begin) < this.#firstFrom(end);
    const passes = hasCues ? 1 : Math.max(placeAt(timeline, now).pass - this.#epochPass, 1);
    this.#epochPass += passes;
    // The passes that are stepped over can be gone back to.
    for (let pass = 1; pass < Math.min(passes, rememberedPasses); ++pass)
      this.#froms[(this.#pass + pass) % rememberedPasses] = begin;
    this.#beginPass(this.#pass + passes, begin);
  }

  /** @type {(pass: number, from: number) => void} */
  #beginPass(pass, from) {
    this.#pass = pass;
    this.#highestPass = Math.max(this.#highestPass, pass);
    this.#froms[pass % rememberedPasses] = from;
    this.#located = false;
  }

  /** @type {(timeline: Timeline, chart: Chart) => void} */
  #adopt(timeline, { cues, cueKeys }) {
    const { loop } = timeline;
    const edited = this.#located && cues !== this.#cues;
    if (edited) {
      const end = loop ? this.#firstFrom(loop.end) : this.#cues.length;
      for (let cue = this.#next; cue < end; ++cue) {
        if (this.#isOwed(cue)) this.#marks.owe(this.#keyOf(cue), this.#pass);
      }
    }
    if (cues !== this.#cues) {
      this.#cues = cues;
      this.#keys = cueKeys;
      this.#marks.makeRoom(cueKeys.reduce((most, key) => Math.max(most, key + 1), cues.length));
    }
    if (edited || !this.#located) {
      this.#next = this.#firstFrom(this.#froms[this.#pass % rememberedPasses]);
      this.#behind = edited && this.#epochPass === 0 ? this.#firstFrom(musicStart(timeline)) : 0;
      this.#located = true;
    }
    while (this.#next < cues.length && !this.#isOwed(this.#next)) ++this.#next;
  }

  /** @param {number} position */
  #firstFrom(position) {
    return countWhile(this.#cues, ({ time }) => fromSeconds(time) < position);
  }

  /** @param {number} cue */
  #keyOf(cue) {
    return this.#keys.length > 0 ? this.#keys[cue] : cue;
  }

  /** @param {number} cue */
  #isOwed(cue) {
    const key = this.#keyOf(cue);
    if (this.#marks.wasGiven(key, this.#pass)) return false;
    return cue >= this.#behind || this.#marks.wasOwed(key, this.#pass);
  }
}

/**
 * False for an epoch that stands still, or that the next one took over as it began.
 * @type {(timeline: Timeline, after: Timeline | null) => boolean}
 */
function hasMusic({ epoch, state, rate, start, end }, after) {
  const empty = after?.epoch === epoch + 1 && after.previousRun === 0 && start !== end;
  return isTicking(state) && rate > 0 && !empty;
}

/**
 * Whether the step comes before the handover to `after`. A cue on the song's very end does.
 * @type {(step: CueStep, after: Timeline) => boolean}
 */
function precedes({ time, timeline, pass, position }, after) {
  if (after.epoch !== timeline.epoch + 1) return time < after.since;
  const run = runTo(timeline, pass, position);
  return run < after.previousRun || (run === after.previousRun && position === finalPosition(timeline));
}

/**
 * After any count-in.
 * @param {Timeline} timeline
 */
function musicStart({ start, entry }) {
  return Math.max(start, entry ?? start);
}
