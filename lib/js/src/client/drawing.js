/** @import { Chart } from '../types.js' */
/** @import { ClockLine } from '../time/clock_line.js' */
/** @import { Loop, Timeline } from '../timeline/timeline.js' */
import { steadyGrid } from '../time/tempo_plan.js';
import { clamp, millisecond, scaled, toSeconds } from '../time/units.js';
import { countsIn, heardBpm, placeAt, runAt, timeAfter, timelineAt } from '../timeline/timeline.js';
import { Way } from '../timeline/way.js';

/** Drawing glides through a correction up to this size, and steps over a larger one. */
export const largestGlide = 500 * millisecond;

/** @type {(history: readonly Timeline[], from: number, to: number) => boolean} */
function jumpsBetween(history, from, to) {
  // A correction can take drawing back into an epoch that it had left.
  if (to < from) return jumpsBetween(history, to, from);
  return history.filter(({ epoch, jump }) => epoch > from && epoch <= to && !jump).length !== to - from;
}

/** The place in the song to draw: it is smooth, and runs backwards only at a jump. */
export class Drawing {
  position = 0;
  beats = 0;
  bpm = 120;
  tempo = steadyGrid();
  /** @type {Chart | null} */
  chart = null;
  /** @type {number | null} */
  end = null;
  /** @type {Loop | null} */
  loop = null;
  /** @type {number | null} */
  countsInTo = null;
  way = new Way();
  /** @type {{epoch: number, pass: number, run: number} | null} */
  #drawn = null;

  /** The next frame need not follow on from the last. */
  cut() {
    this.#drawn = null;
  }

  /**
   * `target` is the time to show, on the daemon's clock, and `step` the time since the last frame.
   * `heard` gives the times at which the player hears.
   * @type {(history: readonly Timeline[], target: number, step: number, heard: ClockLine) => void}
   */
  advance(history, target, step, heard) {
    const drawn = this.#drawn;
    const time = this.#smoothTime(history, target, step);
    const timeline = timelineAt(history, time);
    const { epoch, tempo } = timeline;
    const place = placeAt(timeline, time);
    let { position } = place;
    let beats = tempo.beatsAt(position);

    // A pause or a tempo change that was learnt late lies a little behind what was drawn. Wait for the song there.
    const samePass = drawn && place.pass === (drawn.epoch === epoch ? drawn.pass : 0);
    if (samePass && !jumpsBetween(history, drawn.epoch, epoch) && this.position - position < largestGlide) {
      position = Math.max(position, this.position);
      if (this.beats - beats < 1) beats = Math.max(beats, this.beats);
    }
    this.#drawn = { epoch, pass: place.pass, run: runAt(timeline, time) };
    this.position = position;
    this.beats = beats;
    this.bpm = heardBpm(timeline, position);
    this.tempo = tempo;
    this.chart = timeline.chart;
    this.end = timeline.end;
    this.loop = timeline.loop;
    this.countsInTo = countsIn(timeline, { pass: place.pass, position }) ? timeline.entry : null;
    this.way = Way.from(history, timeline, { pass: place.pass, position }, heard);
  }

  /** @type {(history: readonly Timeline[], target: number, step: number) => number} */
  #smoothTime(history, target, step) {
    const drawn = this.#drawn;
    const before = history.find(({ epoch }) => epoch === drawn?.epoch);
    if (!drawn || !before || before.rate === 0) return target;
    // A jump hides any correction.
    const due = timelineAt(history, target).epoch;
    if (due > drawn.epoch && jumpsBetween(history, drawn.epoch, due)) return target;
    // How far ahead drawing would be if it ran on undisturbed by what was learnt since the last frame.
    const ahead = timeAfter(before, drawn.run) + step - target;
    if (Math.abs(ahead) > largestGlide) return target;
    // Close the gap by running 2% fast or slow, or more for a wide gap, but never by running backwards.
    const most = scaled(step, clamp(toSeconds(Math.abs(ahead)) * 5, 0.02, 1));
    return target + ahead - clamp(ahead, -most, most);
  }
}
