// A round on music with no file to hear. The notes stand on beats, whose times may change at any moment,
// so the judge gets plain positions on the notes' own grid, and the tempo as its speed.
import { Judge } from '/tactus/index.js';
import { clamp } from '/tactus/time/units.js';

import { beatLength, notesFromBeats } from './own_notes.js';
import { blindness, grace, reaction } from './round.js';

/** @import { Frame, SongTime } from '/tactus/index.js' */
/** @import { Song } from '../song.js' */
/** @import { Round } from './round.js' */

const roundBeats = 128;
/** A tracker's corrections are followed as they come, but one of over a quarter beat is a jump. */
const largestStep = beatLength / 4;
/** A smaller change of tempo moves no error by as much as 0.1 ms. */
const smallestChange = 0.0005;

/** @param {Frame} frame */
function speedOf({ tempo, input }) {
  const beats = tempo.beatsAt(input.position);
  const seconds = tempo.positionAt(beats + 0.5) - tempo.positionAt(beats);
  return clamp((0.5 * beatLength * input.speed) / seconds, 0.01, 100);
}

/** @implements {Round} */
export class BeatRound {
  progress = 0;
  over = false;
  #hasSought = false;
  #song;
  #start;
  #end;
  /** Where and when the last frame was, and whether the music moved then. */
  #last;
  /** @type {Set<number>} Lanes that were let go while the music stood still, or before it jumped. */
  #letGo = new Set();

  /**
   * @param {Frame} frame
   * @param {Song} song
   * @param {string} rules
   */
  constructor(frame, song, rules) {
    const now = this.timeOf(frame.input.position, frame);
    this.speed = speedOf(frame);
    const first = Math.ceil((now + grace * this.speed) / beatLength);
    // Earlier beats have notes too, for a seek or a loop.
    const start = Math.max(0, first - roundBeats);
    this.#song = song;
    this.#start = Math.min(start * beatLength, now);
    this.#end = (first + roundBeats) * beatLength;
    this.#last = { place: now, time: frame.time, playing: frame.input.playing };
    this.from = first * beatLength;
    this.chart = notesFromBeats(frame.tempo, start, this.#end / beatLength);
    this.judge = new Judge({ rules, chart: this.chart });
    this.judge.restart(this.from);
    this.judge.setSpeed(this.from, this.speed);
  }

  /** @type {(position: number, frame: Frame) => number} */
  timeOf(position, frame) {
    return frame.tempo.beatsAt(position) * beatLength;
  }

  /** @param {Frame} frame */
  fits(frame) {
    const inRange =
      this.over || frame.state === 'stopped' || this.timeOf(frame.input.position, frame) > this.#start - 1;
    return !this.#song.notesOf(frame) && !this.#song.heard.applies && inRange;
  }

  /** @type {(lane: number, down: boolean, time: SongTime, frame: Frame) => void} */
  input(lane, down, time, frame) {
    if (this.over) return;
    const place = this.timeOf(time.position, frame);
    // One from before a jump back would carry the judge ahead again, past all the notes between.
    const isStale = place > this.#last.place + largestStep;
    if (time.playing && !isStale) this.judge.input(lane, down, place);
    else if (down) this.#letGo.delete(lane);
    else this.#letGo.add(lane);
  }

  get isWhole() {
    return this.progress >= 1 && !this.#hasSought;
  }

  /** @type {(place: number, until: number) => void} */
  #leaveOut(place, until) {
    this.judge.countIn(place, (this.from = until));
    this.#hasSought = true;
  }

  /** @type {(frame: Frame, isSeen: boolean) => import('/tactus/index.js').Judgement[]} */
  update(frame, isSeen) {
    const last = this.#last;
    this.over ||= frame.state === 'stopped' || (last.place > this.#end && !frame.loop);
    if (this.over) return [];
    const { playing } = frame.input;
    if (!playing && !last.playing) return [];

    const place = this.timeOf(frame.input.position, frame);
    const speed = speedOf(frame);
    const most = last.playing ? ((frame.time - last.time) / 1000) * Math.max(speed, this.speed) : 0;
    const jumps = frame.events.filter((event) => event.type === 'jump');
    if (place < last.place - largestStep || place > last.place + most + largestStep) {
      const [jump] = jumps;
      const from = jump ? clamp(this.timeOf(jump.from, frame), last.place, last.place + most) : last.place;
      const to = jump ? Math.min(place, this.timeOf(jump.position, frame)) : place;
      if (jump?.pass) this.judge.wrap(from, to);
      else if (jump) this.judge.seek(from, to);
      else this.judge.jump(from, to);
      this.from = -Infinity;
      if (!jump?.pass) this.#leaveOut(to, place + reaction * speed);
    }
    if (!isSeen && this.from < place + (blindness / 2) * speed)
      this.#leaveOut(place, place + blindness * speed);
    if (Math.abs(speed / this.speed - 1) > smallestChange) this.judge.setSpeed(place, (this.speed = speed));
    if (playing) {
      for (const lane of this.#letGo) this.judge.release(lane, place);
      this.#letGo.clear();
    }
    this.#last = { place, time: frame.time, playing };
    this.progress = 1 - (this.#end - place) / (roundBeats * beatLength);
    return this.judge.advance(place);
  }
}
