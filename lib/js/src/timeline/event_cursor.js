// The one place where timelines become beats, bars, divisions and cues.
/** @import { CueStep } from './cue_cursor.js' */
/** @import { TickStep } from './tick_cursor.js' */
/** @import { DueEvent, Timeline } from './timeline.js' */
import { millisecond } from '../time/units.js';
import { CueCursor } from './cue_cursor.js';
import { TickCursor } from './tick_cursor.js';

/** Two revisions of the clock can put a cue this much before a step that the music has before it. */
const hair = millisecond / 10;

/** @type {(cue: CueStep, step: TickStep) => boolean} */
function comesBefore(cue, { tick, timeline, pass }) {
  if (cue.timeline.epoch !== timeline.epoch) return cue.timeline.epoch < timeline.epoch;
  if (cue.pass !== pass) return cue.pass < pass;
  // What announces an epoch or a pass comes before all of its cues.
  if (!tick || tick.kind === 'jump' || tick.kind === 'state') return false;
  return cue.position < tick.position || (cue.position === tick.position && tick.kind === 'end');
}

/**
 * Walks through a history, giving each event once and in the order of the music.
 *
 * Ticks and cues each have a cursor of their own, since they differ in what matters: a tick is of use only on
 * time, and a cue must come once however late. So cues may wait for their chart while the beat goes on.
 */
export class EventCursor {
  #ticks = new TickCursor();
  #cues = new CueCursor();

  /**
   * Starts at `time`, or starts again there in the history of another daemon, which is a jump.
   * @type {(history: readonly Timeline[], time: number) => void}
   */
  start(history, time) {
    this.#ticks.start(history, time);
    this.#cues.start(time);
  }

  /**
   * The clock has stepped, which is a jump for the ticks. Each cue still comes once.
   * @type {(history: readonly Timeline[], time: number) => void}
   */
  startTicks(history, time) {
    this.#ticks.start(history, time);
  }

  /**
   * The next event that is due by `now`. The first call starts the cursor.
   * @type {(history: readonly Timeline[], now: number) => DueEvent | null}
   */
  next(history, now) {
    if (history.length === 0) return null;
    if (!this.#ticks.started) this.start(history, now);
    const cue = this.#cues.peek(history, now);
    for (;;) {
      const step = this.#ticks.peek(history);
      if (cue && (!step || comesBefore(cue, step))) return this.#takeCue(cue);
      if (!step || step.time > now) break;
      const event = this.#ticks.take(step, history);
      if (event) return event;
    }
    this.#ticks.drain(now);
    return cue && cue.time <= now - hair ? this.#takeCue(cue) : null;
  }

  /** @param {CueStep} step */
  #takeCue(step) {
    const event = this.#cues.take(step);
    this.#ticks.passBy(event);
    return event;
  }
}
