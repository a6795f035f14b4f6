/** @import { Event, Offsets, SongTime } from '../types.js' */
/** @import { View } from './backend.js' */
import { checkOptions, numberIn } from '../checks.js';
import { ClockLine } from '../time/clock_line.js';
import { countWhile } from '../time/search.js';
import { fromMilliseconds, fromSeconds, second, toMilliseconds, toSeconds } from '../time/units.js';
import { EventCursor } from '../timeline/event_cursor.js';
import { isTicking, liveCueEvent, longestCatchUp, placeAt, runAt, timelineAt } from '../timeline/timeline.js';
import { Counters } from './counters.js';
import { Drawing, largestGlide } from './drawing.js';
import { Frame } from './frame.js';

/** A poll gives at most this many events; the rest come with the next. */
const maxEvents = 4096;
/** A client that was waiting for a daemon is given its events from the start, if they meet within this time. */
const longestWaitForStart = 5 * second;

/** Turns a view of the daemon's state into one frame after another. It reads no clock. */
export class Playhead {
  #heardAfter = 0;
  #visual = 0;
  #input = 0;
  /** @type {bigint | null} */
  #boot = null;
  /** As of the last poll. */
  #clock = new ClockLine();
  #polled = 0;
  #cursor = new EventCursor();
  #drawing = new Drawing();
  #lastCue = 0;
  /** @type {SongTime} The last frame's. */
  #songTime = { position: 0, epoch: 0, pass: 0, playing: false, speed: 1 };

  constructor(counterPeriod = Infinity) {
    this.counters = new Counters(counterPeriod);
  }

  /** The serial of the last live cue that it has given, of the daemon in the last view. */
  get lastCue() {
    return this.#lastCue;
  }

  /** Its events come this long after their time. */
  get heardAfter() {
    return this.#heardAfter;
  }

  /** @param {Offsets} offsets */
  setOffsets(offsets) {
    checkOptions(offsets, ['audio', 'visual', 'input', 'song']);
    /** @param {keyof Offsets} name */
    const checked = (name) =>
      fromSeconds(numberIn(offsets[name] ?? 0, `the ${name} offset in seconds`, -2, 2));
    const heardAfter = checked('audio') + checked('song');
    const visual = checked('visual');
    this.#input = checked('input');
    if (heardAfter - visual !== this.#heardAfter - this.#visual) this.#drawing.cut();
    this.#heardAfter = heardAfter;
    this.#visual = visual;
  }

  /**
   * @param {View} view
   * @param {number} time In milliseconds.
   */
  poll(view, time) {
    const { boot, clock, history } = view;
    const now = fromMilliseconds(time);
    /** @type {Event[]} */
    let events = [];
    if (boot !== this.#boot) this.#lastCue = 0;
    if (history.length > 0) {
      this.#followClock(view, now);
      events = this.#collectEvents(view, now);
      const shown = clock.forward(now - this.#heardAfter + this.#visual);
      const heard = new ClockLine(clock.from + this.#heardAfter, clock.to, clock.drift);
      this.#drawing.advance(history, shown, Math.max(now - this.#polled, 0), heard);
    }
    this.#polled = now;
    this.#songTime = history.length > 0 ? this.songTime(view, now) : { ...this.#songTime, playing: false };
    return new Frame(time, events, this.#songTime, this.#drawing, this.counters);
  }

  /** @type {(view: View, stamp: number) => SongTime} */
  songTime({ clock, history }, stamp) {
    if (history.length === 0) {
      return { position: toSeconds(this.#drawing.position), epoch: 0, pass: 0, playing: false, speed: 1 };
    }
    const time = clock.forward(stamp - this.#input - this.#heardAfter);
    const timeline = timelineAt(history, time);
    const { pass, position } = placeAt(timeline, time);
    // Before the very first epoch the song is on its way to its start, and a press can be early for a note there.
    const early = Math.min(runAt(timeline, time), 0);
    const { epoch, state, speed } = timeline;
    return { position: toSeconds(position + early), epoch, pass, playing: isTicking(state), speed };
  }

  /** @type {(view: View, now: number) => void} */
  #followClock({ boot, clock, history, owedFrom }, now) {
    const heard = clock.forward(now - Math.max(this.#heardAfter, 0));
    const step = clock.forward(now) - this.#clock.forward(now);
    this.#clock = clock;
    if (boot !== this.#boot) {
      this.#boot = boot;
      const owed = owedFrom !== null && heard - owedFrom < longestWaitForStart;
      this.#cursor.start(history, owed ? Math.min(owedFrom, heard) : heard);
    } else if (step > longestCatchUp) {
      this.#cursor.start(history, heard);
    } else if (Math.abs(step) > largestGlide) {
      // When either machine has slept, the song is not where the cursor waits for it: that is a jump.
      this.#cursor.startTicks(history, heard);
    } else {
      return;
    }
    this.#drawing.cut();
  }

  /** @type {(view: View, now: number) => Event[]} */
  #collectEvents({ clock, history, cues }, now) {
    const events = [];
    const heard = clock.forward(now - this.#heardAfter);
    while (events.length < maxEvents) {
      const cue = cues[countWhile(cues, ({ serial }) => serial <= this.#lastCue)];
      const cueIsDue = cue !== undefined && cue.time <= heard;
      let event = this.#cursor.next(history, cueIsDue ? cue.time : heard);
      if (!event && cueIsDue) {
        event = liveCueEvent(cue, history);
        this.#lastCue = cue.serial;
      }
      if (!event) {
        this.counters.countTimeUntil(now);
        break;
      }
      const due = clock.backward(event.due) + this.#heardAfter;
      this.counters.countEvent(event, due);
      events.push({
        ...event,
        due: toMilliseconds(due),
        position: toSeconds(event.position),
        from: toSeconds(event.from),
      });
    }
    return events;
  }
}
