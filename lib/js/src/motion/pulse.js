import { TactusError } from '../error.js';
import { gridOf } from '../time/tempo_map.js';
import { isTicking } from '../timeline/timeline.js';
import { adopt, checkRange } from './settings.js';

/** @import { Frame } from '../types.js' */

const never = -1;

/** A scale that jumps to `peak` on each tick and goes back to 1 in a straight line. */
export class Pulse {
  /** @type {'beat' | 'bar' | 'division'} */
  on = 'beat';
  /** The length of a division in beats, counted from beat 0. */
  division = 0.5;
  peak = 1.3;
  /** In seconds of real time, whatever the practice speed. */
  recovery = 0.15;

  /** @param {Partial<Pulse>} [settings] */
  constructor(settings = {}) {
    adopt(this, settings);
  }

  /**
   * 1 while no beats fall due.
   * @param {Frame} frame
   */
  scale(frame) {
    const tick = this.#lastTick(frame);
    if (!isTicking(frame.state)) return this.scaleAfter(never);
    const grid = gridOf(frame.tempo);
    const quarters = grid.quartersOf(tick);
    if (grid.nextTicking(quarters) !== quarters) return this.scaleAfter(never);
    const since = frame.position - frame.tempo.positionAt(tick);
    // During a delay the beat is reached but has yet to sound. Less than that is rounding.
    return this.scaleAfter(since < -1e-6 ? never : Math.max(since, 0) / frame.input.speed);
  }

  /**
   * The same curve after a moment of your choice, such as a cue or a hit. 1 before it.
   * @param {number} seconds
   */
  scaleAfter(seconds) {
    checkRange("a pulse's peak", this.peak);
    checkRange("a pulse's recovery in seconds", this.recovery, 0.001);
    if (!(seconds >= 0 && seconds < this.recovery)) return 1;
    return this.peak + ((1 - this.peak) * seconds) / this.recovery;
  }

  /** @param {Frame} frame */
  #lastTick(frame) {
    if (this.on === 'beat') return frame.beat;
    if (this.on === 'bar') return frame.beat - frame.beatInBar;
    if (this.on !== 'division') throw new TactusError('a pulse must be on a beat, a bar or a division');
    checkRange("a pulse's division", this.division, 0.001);
    // A position that is rounded to the nanosecond can fall a hair before its own tick.
    return Math.floor((frame.beats + 1e-7) / this.division) * this.division;
  }
}
