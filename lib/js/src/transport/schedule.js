/** @import { At } from '../types.js' */
/** @import { Command } from '../client/command.js' */
/** @import { LiveCue, Timeline } from '../timeline/timeline.js' */
import { checkCueSize } from '../chart/chart.js';
import { maxLiveCues } from '../client/source.js';
import { TactusError } from '../error.js';
import { millisecond, scaled } from '../time/units.js';
import { firstTickFrom, never, oneBeat } from '../timeline/ticks.js';
import { finalPosition, isTicking, placeAfter, runTo } from '../timeline/timeline.js';
import { textArgument } from './arguments.js';

/** @typedef {{time: number, run: number, epoch: number}} Moment A point in the newest epoch. */
/** @typedef {(moment: Moment) => void} Change */

const maxTimelines = 128;
const maxWaiting = 64;
/** A waiting change is made this long before its line, so that it is there for a frame that is drawn ahead. */
const slack = 50 * millisecond;

/** The timelines and live cues that an offline clock has decided on. It reads no clock. */
export class Schedule {
  /** @type {Timeline[]} */
  history = [];
  /** @type {LiveCue[]} */
  cues = [];
  /** @type {{at: At, earliest: number, change: Change}[]} */
  #waiting = [];

  get newest() {
    return this.history[this.history.length - 1];
  }

  /**
   * At `time`, or where the newest epoch begins if that is later: decisions are never taken back.
   * @type {(time: number) => Moment}
   */
  momentAt(time) {
    const { since, rate, epoch } = this.newest;
    return { time: Math.max(time, since), run: scaled(Math.max(time - since, 0), rate), epoch };
  }

  /** @type {(run: number) => Moment} */
  momentAfter(run) {
    const { since, speed, epoch } = this.newest;
    return { time: since + scaled(run, 1 / speed), run, epoch };
  }

  /** @param {Moment} moment */
  positionAt(moment) {
    return Math.min(placeAfter(this.newest, moment.run).position, finalPosition(this.newest));
  }

  /** @type {(timeline: Omit<Timeline, 'epoch' | 'revision' | 'since' | 'rate' | 'previousRun'>, moment: Moment) => void} */
  begin(timeline, { time, run }) {
    const epoch = (this.newest?.epoch ?? 0) + 1;
    const rate = isTicking(timeline.state) ? timeline.speed : 0;
    this.history.push({ ...timeline, epoch, revision: epoch, since: time, rate, previousRun: run });
  }

  /**
   * Makes `change` now, or on a beat or bar line. While nothing ticks there is no line to wait for.
   * @type {(at: At, now: number, change: Change) => void}
   */
  when(at, now, change) {
    if (this.history.filter(({ since }) => since > now).length + this.#waiting.length >= maxWaiting) {
      throw new TactusError(`too many commands are waiting to take effect (at most ${maxWaiting})`);
    }
    if (at === 'once' || !isTicking(this.newest.state)) change(this.momentAt(now));
    else this.#waiting.push({ at, earliest: now, change });
    this.advance(now);
  }

  /**
   * Obeys `cue ID [ARGUMENT...]`.
   * @type {(command: Command, now: number) => void}
   */
  fire(command, now) {
    const cue = { id: textArgument(command, 0, 'an id'), arguments: command.arguments.slice(1) };
    checkCueSize(cue.id, cue.arguments);
    const atOnce = command.at === 'once' || !isTicking(this.newest.state);
    this.when(command.at, now, (moment) => {
      const last = this.cues[this.cues.length - 1] ?? { serial: 0, time: 0 };
      const time = Math.max(atOnce ? now : moment.time, last.time);
      if (this.cues.push({ ...cue, serial: last.serial + 1, time }) > maxLiveCues) this.cues.shift();
    });
  }

  forgetWaiting() {
    this.#waiting = [];
  }

  /**
   * Makes the waiting changes whose line is near, and forgets old timelines.
   * @param {number} now
   */
  advance(now) {
    while (this.#waiting.length > 0 && isTicking(this.newest.state)) {
      const lines = this.#waiting.map(({ at, earliest }) => this.#lineFrom(at, earliest));
      const line = lines.reduce((first, other) => (other.time < first.time ? other : first));
      if (line.time > now + slack) break;
      // Changes for one line all take effect on it, though the first may move the song off every line.
      const due = this.#waiting.filter((_, index) => lines[index].time === line.time);
      this.#waiting = this.#waiting.filter((waiting) => !due.includes(waiting));
      for (const { change } of due)
        change(line.epoch === this.newest.epoch ? line : this.momentAt(line.time));
    }
    while (this.history.length > maxTimelines && this.history[1].since <= now) this.history.shift();
  }

  /** @type {(at: At, time: number) => Moment} */
  #lineFrom(at, time) {
    const timeline = this.newest;
    const { tempo } = timeline;
    const from = this.momentAt(time);
    const { pass, position } = placeAfter(timeline, from.run);
    let beat = firstTickFrom(tempo, oneBeat, position);
    if (beat === never) return from;
    const { beatInBar, beatsInBar } = tempo.placeOf(beat);
    if (at === 'bar' && beatInBar > 0) beat += beatsInBar - beatInBar;
    // The end of a loop or of the song counts as a line.
    const line = Math.min(tempo.positionOf(beat), timeline.loop?.end ?? finalPosition(timeline));
    return this.momentAfter(Math.max(runTo(timeline, pass, line), 0));
  }
}
