// The chase: from noisy reports of "the song is at P" to timelines. Times are in nanoseconds.
//
// It runs on the reports' upper envelope, so its events are on time and not a step late. Small errors revise the
// timeline, and drawing glides through them. A report that playing cannot explain is a jump. While the position
// stands still the timeline is held up, and soon paused; while no report comes it coasts.
//
// The timeline is always a little ahead of what the reports have shown. It never takes that back: it waits there
// for the player, so no event is lost or doubled at an underrun or a pause.
/** @import { State } from '../types.js' */
/** @import { Loop } from '../timeline/timeline.js' */
/** @import { Moment, Schedule, Start } from '../transport/schedule.js' */
import { clamp, fromSeconds, millisecond, scaled, second } from '../time/units.js';
import { timeAfter } from '../timeline/timeline.js';
import { lastEvent } from '../transport/song.js';
import { Envelope } from './envelope.js';
import { beatBetween, landingOf } from './landing.js';
import { Patience } from './patience.js';

/** @typedef {{position: number, speed: number | null}} Report */
/** @typedef {{time: number, position: number}} Sighting When a position was first reported. */

/** A position that is worked out from two clocks can step back by this much. */
const wobble = 20 * millisecond;
/** The timeline waits for a player that is this far behind it, and goes back to one that is further. */
const longestWait = 450 * millisecond;
/** A first report that is this near to the timeline is no jump. */
const nearEnough = 250 * millisecond;
/** A stall that lasts longer is a pause, and not an underrun. */
const longestStall = 150 * millisecond;
/** Two beats that sound this close are the two sides of a loop's seam. */
const oneMoment = 60 * millisecond;
const longestCoast = 3 * second;

/**
 * The song and its loop are those of the newest epoch that anything else began, such as a transport that obeys
 * a verb. That epoch holds until the next report. It reads no clock.
 */
export class Chase {
  #schedule;
  #epoch = 0;
  #given = 0;
  /** @type {Loop | null} */
  #loop = null;
  /** @type {number | null} Only a song of known length ends before its player stops. */
  #end = null;

  // An unrolled position counts on through the passes of a loop.
  #envelope = new Envelope();
  /** What unrolls a report. */
  #laps = 0;
  /** The newest epoch's start, unrolled. */
  #base = 0;
  /** The furthest that its events may have been given, whatever its revision is now. */
  #reached = 0;

  /** Whether `#latest` is of this song. */
  #met = false;
  #latest = { time: 0, position: 0 };
  /** The latest report, which may have repeated that. */
  #heard = 0;
  #patience = new Patience();
  #saidPaused = true;
  /** A player shows a seek's target before it sounds, so the first report of a place can be ahead after all. */
  #unsure = false;
  /** @type {number | null} The player went from here to 0, which is a stop unless it moves on. */
  #rewoundFrom = null;
  /** @type {Loop | null} It once went from one beat back to another, and may do so again. */
  #suspected = null;
  /** @type {number | null} */
  #atSeamSince = null;

  /** @param {Schedule} schedule */
  constructor(schedule) {
    this.#schedule = schedule;
  }

  get leads() {
    return this.#epoch === this.#newest.epoch;
  }

  /**
   * The player said so at `time`. Events may have been given up to `given`.
   * @type {(report: Report, time: number, given: number) => void}
   */
  report({ position, speed }, time, given) {
    this.#given = given;
    if ((this.#met && time < this.#heard) || (!this.leads && !this.#takeOver(position, time))) return;
    const paused = speed === 0;
    if (!paused) this.#envelope.tellSpeed(time, speed);
    this.#reached = Math.max(this.#reached, this.#base + this.#schedule.momentAt(given).run);

    const starts = this.#saidPaused && (speed ?? 0) > 0;
    this.#saidPaused = paused;
    const [step, wait] = [position - this.#latest.position, time - this.#heard];
    if (starts && this.#met && this.#isReachable(step + wobble, wait)) this.#awaitSound(time);
    // A player that has just started somewhere may be a little past that place already.
    const overshoot = starts ? clamp(wait, 0, longestStall) + wobble : 0;
    if (!this.#met) this.#meet({ time, position }, overshoot);
    else if (step > 0 || step < -wobble) this.#move({ time, position }, wait, paused, overshoot);
    if (starts) this.#awaitSound(time);
    this.#heard = time;
    this.#stand(time, paused);
  }

  /**
   * Ends the song, and pauses once it has coasted for too long.
   * @param {number} now
   */
  advance(now) {
    if (!this.leads || this.#newest.state !== 'playing') return;
    const since = this.#atSeamSince;
    if (since !== null && now - since > longestStall && (this.#isRunningOut || this.#heard < since))
      this.#run();
    const givesUp = this.#heard + longestCoast;
    const seam = this.#seam;
    if (seam !== null && this.#newest.rate > 0) {
      const moment = this.#schedule.momentAfter(seam - this.#newest.start);
      if (moment.time <= Math.min(now, givesUp)) {
        this.#hold(moment);
        this.#atSeamSince = moment.time;
        // Nothing was seen of the player for so long that there is no report to wait for.
        if (now - moment.time > longestStall) this.#run();
      }
    }
    if (this.#end !== null && !this.#newest.loop && this.#newest.rate > 0) {
      const end = this.#schedule.momentAfter(Math.max(this.#end - this.#newest.start, 0));
      if (end.time <= now && (end.time <= givesUp || this.#isRunningOut))
        return this.#carryOn('stopped', end);
    }
    if (now >= givesUp && !this.#isRunningOut) this.#carryOn('paused', this.#schedule.momentAt(givesUp));
  }

  // What the reports mean.

  /**
   * False while the reports are from before the verb that began the newest epoch.
   * @type {(position: number, time: number) => boolean}
   */
  #takeOver(position, time) {
    const { since, jump, epoch, loop, end, start } = this.#newest;
    const step = position - this.#latest.position;
    const goesOn = this.#met && step >= 0 && step < nearEnough;
    if (since > Math.max(time, this.#given) || (goesOn && time - since < longestStall && jump)) return false;
    this.#epoch = epoch;
    this.#loop = loop;
    this.#end = this.#length === null ? null : end;
    this.#reached = this.#base = start;
    this.#laps = 0;
    this.#met = false;
    this.#rewoundFrom = this.#suspected = this.#atSeamSince = null;
    return true;
  }

  /**
   * A player that says that it has started is in its first buffer. Presses count, and events wait.
   * @param {number} time
   */
  #awaitSound(time) {
    if (this.#newest.state === 'playing' || this.#hasEnded) return;
    this.#latest = { ...this.#latest, time };
    this.#unsure = true;
    this.#hold(this.#cut(this.#base));
  }

  /**
   * The first report.
   * @type {(seen: Sighting, overshoot: number) => void}
   */
  #meet(seen, overshoot) {
    const { time, position } = seen;
    const ours = this.#base + this.#schedule.momentAt(time).run;
    this.#envelope.restart(time, ours);
    this.#laps = this.#lapsFor(seen);
    this.#latest = seen;
    this.#met = true;
    const near = Math.abs(position + this.#laps - ours) <= nearEnough;
    this.#envelope.restart(time, position + this.#laps);
    this.#unsure = true;
    if (this.#newest.state !== 'playing') {
      if (!near) this.#restAt(landingOf(this.#newest, position, overshoot));
    } else if (position === 0) {
      if (near) this.#hold(this.#cut(this.#base));
      else this.#restAt(position);
    } else if (near) {
      this.#run();
    } else {
      // It jumps from where the timeline has got to by itself.
      this.#envelope.restart(time, ours);
      this.#latest = { time, position: ours - this.#laps - 1 };
      this.#land(seen, 0);
      this.#latest = seen;
    }
  }

  /**
   * After any report: the player has been at its latest position since it was first seen there.
   * @type {(time: number, paused: boolean) => void}
   */
  #stand(time, paused) {
    const { state, rate, chart } = this.#newest;
    if (state !== 'playing' || this.#isRunningOut) return;
    const stall = time - this.#latest.time - this.#patience.most;
    if (stall <= 0 && !paused) return;
    const stands = this.#latest.position + this.#laps;
    if (stall <= longestStall && !paused) {
      if (rate > 0) this.#hold(this.#cut(stands));
    } else if (this.#rewoundFrom === null) {
      this.#carryOn('paused', this.#cut(stands));
      if (this.#base - stands > longestWait)
        this.#begin('paused', this.#latest.position, 'regrid', this.#cut(this.#base));
    } else if (this.#end === null && chart && (lastEvent(chart) ?? Infinity) <= this.#rewoundFrom) {
      // A player that stops after the last note has played its song.
      this.#end = this.#schedule.positionAt(this.#cut(this.#base));
      this.#carryOn('playing', this.#cut(this.#base));
      this.#carryOn('stopped', this.#schedule.momentAfter(0));
      this.#end = null;
    } else {
      this.#restAt(0);
    }
  }

  /** @type {(seen: Sighting, wait: number, paused: boolean, overshoot: number) => void} */
  #move(seen, wait, paused, overshoot) {
    const { state, loop, rate } = this.#newest;
    const playing = state === 'playing';
    const laps = playing ? this.#lapsFor(seen) : this.#laps;
    const stood = this.#latest.position + this.#laps;
    const reachable = this.#isReachable(seen.position + laps - stood, wait);
    const leavesLoop = loop !== null && seen.position > loop.end + wobble;
    if (leavesLoop) this.#loop = null;

    const rewound = this.#rewoundFrom !== null;
    // However long its step, a report that only catches up with the envelope was stale before.
    const unrolled = seen.position + laps;
    const catchesUp = playing && unrolled > stood && unrolled <= this.#envelope.at(seen.time) + wobble;
    if (!rewound && !leavesLoop && (catchesUp || reachable) && (playing || !paused)) {
      this.#laps = laps;
      this.#playOn(seen, wait);
    } else if (seen.position === 0 && playing) {
      this.#rewoundFrom = this.#latest.position;
      if (rate > 0 && !this.#isRunningOut) this.#hold(this.#cut(stood));
    } else if (!paused && (playing || (rewound && reachable))) {
      this.#land(seen, wait);
    } else if (playing || rewound || !reachable || seen.position + this.#laps > this.#base + wobble) {
      this.#restAt(landingOf(this.#newest, seen.position, overshoot));
    }
    this.#latest = seen;
  }

  /**
   * Whether playing can have taken the position so much further, `wait` after the report before.
   * @type {(step: number, wait: number) => boolean}
   */
  #isReachable(step, wait) {
    // The speed may have doubled meanwhile, and a slow player may have gone to any speed.
    const time = wait + Math.min(wait, 500 * millisecond) + this.#patience.most;
    return step > 0 && step <= scaled(time, Math.max(this.#envelope.pace, 1)) + wobble;
  }

  /**
   * What unrolls a report, which may be passes of the loop later than the one before.
   * @param {Sighting} seen
   */
  #lapsFor({ time, position }) {
    const { loop } = this.#newest;
    if (!loop || position < loop.begin - wobble) return this.#laps;
    const length = loop.end - loop.begin;
    const behind = this.#envelope.at(time) - (position + this.#laps);
    return this.#laps + length * Math.max(Math.floor((behind + Math.floor(length / 2)) / length), 0);
  }

  /** @type {(seen: Sighting, wait: number) => void} */
  #playOn({ time, position }, wait) {
    const envelope = this.#envelope;
    const unrolled = position + this.#laps;
    const stood = this.#heard - this.#latest.time;
    // A position that stood for long and then made up for it was only slow to show.
    const slipped =
      stood > this.#patience.usual + 5 * millisecond && envelope.at(time) - unrolled > wait + wobble;
    // A player need not report while it is paused, so the line from before a pause says nothing.
    if (slipped || this.#unsure || this.#newest.state === 'paused') {
      envelope.restart(time, unrolled);
    } else {
      this.#patience.learn(stood, time - this.#latest.time);
      envelope.add(time, unrolled, wait);
    }
    this.#unsure = false;
    if (this.#hasEnded || (this.#atSeamSince !== null && position < this.#newest.start)) return;
    if (this.#base + this.#schedule.momentAt(time).run - envelope.at(time) > longestWait)
      this.#begin('playing', position, 'regrid', this.#cut(this.#base));
    this.#run();
  }

  /**
   * The player has jumped, and plays on.
   * @type {(seen: Sighting, wait: number) => void}
   */
  #land({ time, position }, wait) {
    const [song, envelope] = [this.#newest, this.#envelope];
    let left = this.#rewoundFrom ?? this.#latest.position;
    const reach = scaled(clamp(time - this.#latest.time + wait, wobble, longestStall), envelope.pace);
    let start = landingOf(song, position, reach);
    if (this.#rewoundFrom !== null && this.#isReachable(position, wait)) start = 0;
    this.#rewoundFrom = null;
    if (song.loop && !this.#loop && position - song.loop.end < nearEnough) {
      start = song.loop.end;
      left = Math.min(left, start - 1);
    }

    // Where the player left, as near as this report tells. No report has shown it on a beat just there.
    const departure = envelope.at(time - scaled(position - start, 1 / envelope.pace)) - this.#laps;
    const unheard = beatBetween(song.tempo, Math.max(departure - oneMoment, left + 1), departure + oneMoment);
    const seam = beatBetween(song.tempo, start, start) !== null && song.state === 'playing' ? unheard : null;

    const surely = start < position ? departure - Math.min(wait, longestStall) : left;
    const moment = this.#cut((seam ?? clamp(surely, left + 1, left + reach + 1)) + this.#laps);
    // Then that beat has been given, and stands for the one on which the player landed.
    const given = seam !== null && this.#base + moment.run > seam + this.#laps;
    const loop = seam !== null && start < seam ? { begin: start, end: seam } : null;
    if (loop && loop.begin === this.#suspected?.begin && loop.end === this.#suspected.end) {
      this.#laps += loop.end - loop.begin;
      envelope.add(time, position + this.#laps, wait);
    } else {
      envelope.restart(time, position + this.#laps);
      this.#unsure = true;
    }
    this.#suspected = loop;
    this.#begin('playing', given ? start + 1 : start, 'jump', moment, given ? start : null);
    this.#run();
  }

  /** @param {number} position */
  #restAt(position) {
    this.#begin(position === 0 ? 'stopped' : 'paused', position, 'jump', this.#cut(this.#base));
    this.#rewoundFrom = null;
    this.#unsure = true;
  }

  get #hasEnded() {
    return this.#newest.state === 'stopped' && this.#newest.start >= (this.#end ?? Infinity);
  }

  /** A player stops a little short of its song's end. The timeline goes on to that, with any cues past it. */
  get #isRunningOut() {
    const last = (this.#length ?? Infinity) - this.#patience.most - wobble;
    return this.#end !== null && !this.#newest.loop && (this.#rewoundFrom ?? this.#latest.position) >= last;
  }

  /** Where the player may go round without having said so. The events there wait for a report that settles it. */
  get #seam() {
    const { loop, start } = this.#newest;
    if (loop) return null;
    if (this.#suspected && start < this.#suspected.end) return this.#suspected.end;
    return this.#end !== null && start < (this.#length ?? -Infinity) ? this.#length : null;
  }

  // What that does to the schedule.

  get #newest() {
    return this.#schedule.newest;
  }

  get #length() {
    const length = this.#newest.chart?.length ?? null;
    return length === null ? null : fromSeconds(length);
  }

  /** When the epoch before the newest has run its course. */
  get #earliestBeginning() {
    const { history } = this.#schedule;
    return history.length < 2
      ? this.#given
      : timeAfter(history[history.length - 2], this.#newest.previousRun);
  }

  /**
   * Where to end the newest epoch: at that position, or just past the events that have been given.
   * @param {number} unrolled
   */
  #cut(unrolled) {
    const { since, rate } = this.#newest;
    const hasBegun = since <= this.#given;
    if (!hasBegun && (rate === 0 || Math.max(unrolled, this.#reached) <= this.#base))
      this.#schedule.steer(clamp(this.#earliestBeginning, this.#given, since), rate);
    if (rate === 0) return this.#schedule.momentAt(this.#given);
    const given = hasBegun || this.#reached > this.#base ? this.#reached - this.#base + 1 : 0;
    return this.#schedule.momentAfter(Math.max(given, unrolled - this.#base));
  }

  /** @type {(state: State, position: number, start: Start, moment: Moment, entry?: number | null) => void} */
  #begin(state, position, start, moment, entry = null) {
    this.#reached = this.#base = start === 'carryOn' ? this.#base + moment.run : position + this.#laps;
    const { tempo, chart } = this.#newest;
    const loop = this.#loop && position < this.#loop.end ? this.#loop : null;
    const { speed } = this.#envelope;
    this.#schedule.begin(
      { state, start: position, speed, loop, end: this.#end, entry, tempo, chart },
      start,
      moment,
    );
    this.#epoch = this.#newest.epoch;
    this.#atSeamSince = null;
  }

  /** @type {(state: State, moment: Moment) => void} */
  #carryOn(state, moment) {
    this.#begin(state, this.#schedule.positionAt(moment), 'carryOn', moment);
  }

  /** @param {Moment} moment */
  #hold(moment) {
    this.#carryOn('playing', moment);
    this.#schedule.steer(moment.time, 0);
  }

  /** Puts the timeline on the envelope. */
  #run() {
    const envelope = this.#envelope;
    const seam = this.#suspected?.end;
    if (seam === this.#newest.start && this.#latest.position >= seam) this.#suspected = null;
    // At a lower speed the player has yet to reach the timeline, which must not run on meanwhile.
    if (this.#newest.rate > 0 && envelope.speed < this.#newest.speed) this.#hold(this.#cut(this.#base));
    if (this.#newest.rate === 0 || this.#newest.speed !== envelope.speed || this.#newest.end !== this.#end)
      this.#carryOn('playing', this.#cut(this.#base));
    const { since, rate } = this.#newest;
    const error = Math.abs(this.#base + scaled(this.#given - since, rate) - envelope.at(this.#given));
    if (error > 0.1 * millisecond) this.#schedule.steer(envelope.timeOf(this.#base), envelope.pace);
  }
}
