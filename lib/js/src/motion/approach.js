import { TactusError } from '../error.js';
import { clamp } from '../time/units.js';
import { adopt, checkFinite, checkRange } from './settings.js';

/** @import { Frame } from '../types.js' */
/** @typedef {{x: number, y: number, scale: number}} Placement */

/** Where a note is on its way to being hit, in a field whose top left corner is at 0, 0. */
export class Approach {
  /** @type {'falling' | 'side_scrolling' | 'fan'} */
  layout = 'falling';
  /** How early a note appears, in seconds of the song. */
  lead = 1;
  lanes = 9;
  width = 1;
  /** Negative where y points up. A fan is round if this is half the width. */
  height = 1;
  /** Between the outer lanes of a fan. */
  spreadDegrees = 180;
  /** A note on a fan grows from this to 1. */
  startScale = 0.2;

  /** @param {Partial<Approach>} [settings] */
  constructor(settings = {}) {
    adopt(this, settings);
  }

  /**
   * 0 as a note at `time` appears and 1 at its time. It runs on beyond both.
   * @param {Frame} frame
   * @param {number} time
   */
  progress(frame, time) {
    checkRange("an approach's lead in seconds", this.lead, 0.001);
    return 1 - frame.timeUntil(time) / this.lead;
  }

  /**
   * The target is at progress 1. A lane that the field does not have lies beyond its outer lanes.
   * @param {number} lane
   * @param {number} progress
   * @param {Placement} [into] Filled and returned, to spare a new object.
   */
  place(lane, progress, into = { x: 0, y: 0, scale: 1 }) {
    checkRange("an approach's lanes", this.lanes, 1, 256);
    checkRange("an approach's width", this.width);
    checkRange("an approach's height", this.height);
    checkFinite("a note's lane", lane);
    checkFinite("a note's progress", progress);
    if (this.layout === 'fan') return this.#onFan(lane, progress, into);
    const falling = this.layout === 'falling';
    if (!falling && this.layout !== 'side_scrolling') {
      throw new TactusError('a layout must be falling, side_scrolling or fan');
    }
    const across = (lane + 0.5) / this.lanes;
    into.x = this.width * (falling ? across : 1 - progress);
    into.y = this.height * (falling ? progress : across);
    into.scale = 1;
    return into;
  }

  /**
   * @param {number} lane
   * @param {number} progress
   * @param {Placement} into
   */
  #onFan(lane, progress, into) {
    checkRange("a fan's spread in degrees", this.spreadDegrees, 0, 360);
    checkRange("a fan's start scale", this.startScale, 0);
    const side = this.lanes === 1 ? 0 : lane / (this.lanes - 1) - 0.5;
    const angle = (side * this.spreadDegrees * Math.PI) / 180;
    into.x = (this.width / 2) * (1 + progress * Math.sin(angle));
    into.y = this.height * progress * Math.cos(angle);
    into.scale = this.startScale + (1 - this.startScale) * clamp(progress, 0, 1);
    return into;
  }
}
