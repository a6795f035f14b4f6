// From a client's frames and song times to an attempt's legs and positions, which are whole nanoseconds.
import { clamp, fromMilliseconds, fromSeconds, longestDuration, scaled } from '../time/units.js';
import { Attempt } from './attempt.js';
import { isRetry, isShift, isWrap } from './jumps.js';

/** @import { Event, SongTime } from '../types.js' */
/** @import { JudgedChart, JudgedFrame, Rewind, Rules } from './types.js' */

/**
 * One pass of one epoch. `entered` is kept until its speed is known.
 * @typedef {{epoch: number, pass: number, leg: number, entered: number | null}} Visit
 */
/** @typedef {{lane: number, down: boolean, time: SongTime}} Input */

const keptVisits = 256;
const mostEarlyInputs = 1024;
const maxLanes = 256;
const longestOffsetMs = 2000;
const slack = fromSeconds(0.002);
/** @type {SongTime} */
const never = { position: 0, epoch: 0, pass: 0, playing: false, speed: 1 };

/** @param {Event} event */
const isTurn = (event) => event.type === 'jump' || event.type === 'state';
/** @param {Event} event */
const leftAt = (event) => fromSeconds(event.type === 'jump' ? event.from : event.position);

export class LiveAttempt {
  /** @type {Rewind} */
  rewind = 'keep';
  #rules;
  /** @type {'waiting' | 'playing' | 'ended'} */
  #phase = 'waiting';
  /** @type {Visit[]} The latest few, newest first. */
  #visits = [];
  /** @type {Input[]} Inputs in a visit that no frame has told of yet. */
  #early = [];
  /** @type {Set<number>} The lanes that are down, as the attempt knows them. */
  #down = new Set();
  /** @type {Set<number>} Let go in a pause, and not pressed again. */
  #letGo = new Set();
  #pause = { time: never, leg: 0 };
  /** @type {number | null} */
  #chartChanged = null;
  #lastPoll = 0;
  #lastInputTime = never;

  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   */
  constructor(rules, chart) {
    this.#rules = rules;
    this.attempt = new Attempt(rules, chart, -longestDuration);
  }

  /** @type {(chart: JudgedChart, from: number) => void} */
  #begin(chart, from) {
    this.attempt = new Attempt(this.#rules, chart, from);
    this.#visits = [];
    this.#down.clear();
    this.#letGo.clear();
  }

  get seekAction() {
    return this.rewind === 'keep' ? 'seek-keep' : 'seek-rejudge';
  }

  /** @param {number} from */
  restart(from) {
    const current = this.#visits.at(0);
    this.#begin(this.attempt.chart, from);
    if (current) this.#enter(current, from);
  }

  /** @param {{epoch: number, pass: number}} time */
  #find({ epoch, pass }) {
    return this.#visits.find((visit) => visit.epoch === epoch && visit.pass === pass);
  }

  /**
   * An epoch that has no event and is over within one frame is never seen, but it went on from the one before.
   * @param {SongTime} time
   */
  #findBefore({ epoch, pass }) {
    const index = this.#visits.findIndex(
      (visit) => visit.epoch < epoch || (visit.epoch === epoch && visit.pass <= pass),
    );
    return index > 0 ? this.#visits[index] : undefined;
  }

  /** @type {(time: {epoch: number, pass: number}, position: number) => void} */
  #enter({ epoch, pass }, position) {
    if (this.#visits.length === keptVisits) this.#visits.pop();
    this.#visits.unshift({ epoch, pass, leg: this.attempt.route.last, entered: position });
  }

  /** @type {(visit: Visit, speed: number) => void} */
  #learnSpeed(visit, speed) {
    const { entered } = visit;
    visit.entered = null;
    if (entered === null || visit.leg !== this.attempt.route.last) return;
    this.attempt.setSpeed(entered, speed);
    // Later visits that go on from this one share its leg.
    for (const later of this.#visits.slice(0, this.#visits.indexOf(visit) + 1))
      later.leg = this.attempt.route.last;
  }

  /** @type {(lane: number, down: boolean, time: SongTime) => void} */
  input(lane, down, time) {
    if (!(lane >= 0 && lane < maxLanes)) return;
    const visit = this.#find(time);
    const input = { lane, down, time: { ...time } };
    if (visit && this.#early.length === 0) this.#apply(input, visit);
    else if (this.#early.length < mostEarlyInputs) this.#early.push(input);
  }

  /** @type {(input: Input, visit: Visit) => void} */
  #apply({ lane, down, time }, visit) {
    if (visit.epoch === time.epoch) this.#learnSpeed(visit, time.speed);
    if (time.playing) {
      this.#resume(time);
    } else if (this.#phase === 'playing') {
      // A pause takes no notes, and a hold lasts through it if its key is down again when the song goes on.
      if (this.#down.has(lane) && !down) this.#letGo.add(lane);
      else this.#letGo.delete(lane);
      this.#pause = { time, leg: visit.leg };
      return;
    } else if (down || !this.#down.has(lane)) {
      return;
    }
    if (down) this.#down.add(lane);
    else this.#down.delete(lane);
    this.attempt.input(visit.leg, fromSeconds(time.position), lane, down);
  }

  /** @param {SongTime} time */
  #resume(time) {
    const pause = this.#pause;
    // A song time from before the pause may still come in after it began.
    if (this.#letGo.size === 0 || !time.playing || time.epoch <= pause.time.epoch) return;
    for (const lane of [...this.#letGo].sort((a, b) => a - b)) {
      this.attempt.input(pause.leg, fromSeconds(pause.time.position), lane, false);
      this.#down.delete(lane);
    }
    this.#letGo.clear();
  }

  /** @type {(event: Event, chart: JudgedChart) => void} */
  #follow(event, chart) {
    // With a visual offset, a frame has another song's chart before the jump to that song comes.
    if (event.type === 'jump' && event.pass === 0 && this.#chartChanged !== null) {
      this.#chartChanged = null;
      this.#phase = 'waiting';
    }
    const position = fromSeconds(event.position);
    if (this.#phase === 'playing' && isRetry(event)) {
      this.attempt.reach(this.attempt.route.last, leftAt(event));
      this.#phase = 'ended';
    }
    if (this.#phase !== 'playing') {
      if (!isTurn(event) || event.state !== 'playing') return;
      this.#begin(chart, position);
      this.#chartChanged = null;
      this.#phase = 'playing';
      this.#enter(event, position);
    } else if (event.type === 'end') {
      this.attempt.finish();
      this.#phase = 'ended';
    } else if (isTurn(event) && event.state === 'stopped') {
      this.attempt.reach(this.attempt.route.last, leftAt(event));
      this.#phase = 'ended';
    } else if (event.type === 'jump') {
      const other = isShift(event) ? 'shift' : this.seekAction;
      this.attempt.jump(leftAt(event), position, isWrap(event) ? 'wrap' : other);
      this.#enter(event, position);
    } else if (!this.#find(event)) {
      this.#enter(event, position);
    }
    this.#followCountIn(event);
  }

  /** @param {Event} event */
  #followCountIn(event) {
    if (this.#phase !== 'playing' || !isTurn(event) || typeof event.end !== 'number') return;
    this.attempt.countIn(fromSeconds(event.position), fromSeconds(event.end));
    this.#visits[0].leg = this.attempt.route.last;
  }

  /**
   * A change of speed or of the loop starts an epoch with no event. If that is what happened since the last
   * frame, this is where: as a position that has run on past any wraps of the loop.
   * @param {JudgedFrame} frame
   */
  #placeOfChange(frame) {
    const before = this.#lastInputTime;
    const now = frame.input;
    if (
      this.#phase !== 'playing' ||
      now.epoch <= this.#visits[0].epoch ||
      before.epoch !== this.#visits[0].epoch
    ) {
      return null;
    }
    const from = fromSeconds(before.position);
    let moved = fromSeconds(now.position) - from;
    for (const event of frame.events) {
      if (isWrap(event)) moved += leftAt(event) - fromSeconds(event.position);
      else if (isTurn(event)) return null;
    }
    // With a negative input offset a jump shows in the song time before its event comes, and must wait for it.
    const elapsed = fromMilliseconds(frame.time - this.#lastPoll);
    if (moved < 0 || moved > scaled(elapsed, 1.1 * Math.max(now.speed, before.speed)) + slack) return null;
    if (now.speed === before.speed || !before.playing) return from;
    const atOldSpeed = scaled(moved - scaled(elapsed, now.speed), before.speed / (before.speed - now.speed));
    return from + clamp(atOldSpeed, 0, moved);
  }

  /** @type {(frame: JudgedFrame, chart: JudgedChart) => void} */
  #followEvents(frame, chart) {
    let change = this.#placeOfChange(frame);
    const enterChange = () => {
      if (change === null) return;
      this.#enter({ epoch: frame.input.epoch, pass: 0 }, change);
      this.#learnSpeed(this.#visits[0], frame.input.speed);
      change = null;
    };
    for (const event of frame.events) {
      // A cue can come long after its place in the song, so it says nothing of the way that the song has taken.
      if (event.type === 'cue') continue;
      if (event.epoch >= frame.input.epoch) enterChange();
      if (change !== null && isWrap(event)) change -= leftAt(event) - fromSeconds(event.position);
      this.#follow(event, chart);
    }
    enterChange();
  }

  /** @param {JudgedFrame} frame */
  update(frame) {
    const { chart, input: now } = frame;
    if (!chart) {
      this.#phase = 'waiting';
      this.#early = [];
      return;
    }
    const position = fromSeconds(now.position);
    if (chart !== this.attempt.chart && !this.attempt.adopt(chart)) {
      this.#begin(chart, position);
      this.#phase = 'waiting';
      this.#chartChanged = frame.time;
    }
    if (this.#chartChanged !== null && frame.time - this.#chartChanged > longestOffsetMs)
      this.#chartChanged = null;
    this.#followEvents(frame, chart);

    if (this.#phase === 'waiting' && now.playing && frame.state === 'playing') {
      this.#begin(chart, position);
      this.#phase = 'playing';
      this.#enter(now, position);
    }

    const current = this.#find(now);
    // An input of a visit that is still unknown waits only as long as the frame's own is.
    const mayWait = !current && (this.#phase === 'playing' || now.playing);
    this.#early = this.#early.filter((input) => {
      const afterEnd = this.#phase === 'ended' && !input.time.playing;
      const visit =
        this.#find(input.time) ?? this.#findBefore(input.time) ?? (afterEnd && this.#visits.at(0));
      if (visit) this.#apply(input, visit);
      return !visit && mayWait;
    });
    if (current && this.#phase === 'playing') {
      this.#learnSpeed(current, now.speed);
      this.#resume(this.#lastInputTime); // A frame late, since this frame's inputs may be yet to come.
      this.attempt.reach(current.leg, position);
    }
    this.#lastPoll = frame.time;
    this.#lastInputTime = { ...now };
  }
}
