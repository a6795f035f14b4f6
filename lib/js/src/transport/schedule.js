/** @import { Argument, At } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
/** @import { ExactDivision } from '../timeline/division.js' */
/** @import { LiveCue, Timeline, Turn } from '../timeline/timeline.js' */
import { countWhile } from '../time/search.js';
import { longestDuration, scaled } from '../time/units.js';
import { firstTickFrom, never, oneBeat } from '../timeline/ticks.js';
import { finalPosition, goOnFrom, isTicking, placeAfter, runTo } from '../timeline/timeline.js';

/** @typedef {{time: number, run: number, epoch: number}} Moment A point in the newest epoch. */
/** @typedef {{now: number, line: Moment | null}} Timing `line` is the beat or bar that a command waited for. */
/**
 * How an epoch follows on from the one before. With `regrid` the music goes on, and its beats are counted anew.
 * @typedef {'carryOn' | 'regrid' | 'jump'} Start
 */
/** @typedef {Pick<Timeline, 'state' | 'start' | 'speed' | 'loop' | 'end' | 'entry' | 'tempo' | 'chart'>} Music */

const maxTimelines = 128;

/** @type {(timeline: Timeline, run: number) => number} */
const positionAfter = (timeline, run) =>
  Math.min(placeAfter(timeline, run).position, finalPosition(timeline));

/**
 * The timelines and live cues that an offline clock has decided on. A timeline that changes is replaced, so a
 * copy of the history stays as it was. It reads no clock.
 */
export class Schedule {
  /** @type {Timeline[]} */
  history = [];
  /** @type {LiveCue[]} Until the playhead has given them. */
  cues = [];
  #lastCue = { serial: 0, time: 0 };
  #divisions;

  /** @param {readonly ExactDivision[]} divisions */
  constructor(divisions) {
    this.#divisions = divisions;
  }

  get newest() {
    return this.history[this.history.length - 1];
  }

  /**
   * How many epochs have yet to begin.
   * @param {number} now
   */
  pending(now) {
    let begun = this.history.length;
    while (begun > 0 && this.history[begun - 1].since > now) --begun;
    return this.history.length - begun;
  }

  /** One that holds only the newest epoch, to try orders on. */
  sketch() {
    const sketch = new Schedule(this.#divisions);
    sketch.history.push(this.newest);
    return sketch;
  }

  /**
   * At `time`, or where the newest epoch begins if that is later.
   * @type {(time: number) => Moment}
   */
  momentAt(time) {
    if (this.history.length === 0) return { time, run: 0, epoch: 0 };
    const { since, rate, epoch } = this.newest;
    return { time: Math.max(time, since), run: scaled(Math.max(time - since, 0), rate), epoch };
  }

  /**
   * The command's line, or else now.
   * @type {(timing: Timing) => Moment}
   */
  momentOf({ now, line }) {
    // Another change on the same line may have begun an epoch there.
    return line?.epoch === this.newest.epoch ? line : this.momentAt(line?.time ?? now);
  }

  /**
   * Brings the epochs that have yet to begin forward to `now`, where they take no time. So a seek and then a
   * pause is a pause at the seek's target. False if there were none.
   * @param {number} now
   */
  overtake(now) {
    const { history } = this;
    const pending = this.pending(now);
    for (let index = history.length - pending; index < history.length; ++index) {
      const before = history[index - 1];
      const timeline = {
        ...history[index],
        since: now,
        previousRun: scaled(now - before.since, before.rate),
      };
      if (timeline.leg === before.leg) {
        timeline.start = positionAfter(before, timeline.previousRun);
        if (timeline.loop && timeline.start >= timeline.loop.end) timeline.loop = null;
        // Its own count-in led to a place that the music has not reached.
        timeline.entry = null;
        goOnFrom(timeline, before);
      }
      history[index] = timeline;
    }
    return pending > 0;
  }

  /** @type {(run: number) => Moment} */
  momentAfter(run) {
    const { since, rate, epoch } = this.newest;
    // Music that is held up reaches nothing.
    return { time: since + (rate > 0 ? scaled(run, 1 / rate) : longestDuration), run, epoch };
  }

  /** @param {Moment} moment */
  positionAt(moment) {
    return positionAfter(this.newest, moment.run);
  }

  /**
   * The first beat or bar line from `time` on; null while nothing ticks.
   * @type {(at: At, time: number) => Moment | null}
   */
  lineFrom(at, time) {
    const timeline = this.newest;
    const { tempo } = timeline;
    if (!isTicking(timeline.state)) return null;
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

  /**
   * Starts an epoch.
   * @type {(music: Music, start: Start, moment: Moment) => void}
   */
  begin(music, start, { time, run }) {
    const epoch = this.history.length > 0 ? this.newest.epoch + 1 : 1;
    const timeline = {
      ...music,
      epoch,
      revision: epoch,
      jump: start !== 'carryOn',
      since: time,
      rate: isTicking(music.state) ? music.speed : 0,
      turns: [],
      previousRun: run,
      leg: epoch,
      firstPass: 0,
      divisions: this.#divisions,
      awaitsChart: false,
      awaitsEarlier: false,
    };
    if (start !== 'jump') goOnFrom(timeline, this.newest);
    this.history.push(timeline);
  }

  /** @param {Grid} tempo For the newest epoch: another map that counts the same beats. */
  refine(tempo) {
    this.history[this.history.length - 1] = { ...this.newest, tempo };
  }

  /**
   * Moves the newest epoch to where another player is. At a pace of 0 it stands still, whatever its state.
   * @type {(since: number, pace: number) => void}
   */
  steer(since, pace) {
    this.history[this.history.length - 1] = { ...this.newest, since, rate: pace };
  }

  /** @param {readonly Turn[]} turns What is expected to follow the newest epoch. */
  foresee(turns) {
    this.history[this.history.length - 1] = { ...this.newest, turns };
  }

  /** @type {(id: string, values: Argument[], timing: Timing) => void} */
  fire(id, values, { now, line }) {
    const { serial, time } = this.#lastCue;
    this.#lastCue = { serial: serial + 1, time: Math.max(line?.time ?? now, time) };
    this.cues.push({ ...this.#lastCue, id, arguments: values });
  }

  /** @param {number} last The serial of the last cue that has been given. */
  forgetCues(last) {
    const given = countWhile(this.cues, ({ serial }) => serial <= last);
    if (given > 0) this.cues.splice(0, given);
  }

  /**
   * A game may stall for any time and then still wants its events, so only their number limits the timelines.
   * @param {number} now
   */
  forgetPast(now) {
    while (this.history.length > maxTimelines && this.history[1].since <= now) this.history.shift();
  }
}
