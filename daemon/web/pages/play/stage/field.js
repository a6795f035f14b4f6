// Where the lanes lie in the window, in CSS pixels.
import { Approach } from '/tactus/index.js';
import { clamp } from '/tactus/time/units.js';

/** @import { Settings } from '../settings.js' */

/** The score and the title take this much at the top. */
const header = 76;

export class Field {
  /** The place of the approach's own origin. */
  #left = 0;
  #top = 0;

  /**
   * @param {Settings['layout']} layout
   * @param {number} lanes
   * @param {number} width
   * @param {number} height
   */
  constructor(layout, lanes, width, height) {
    this.layout = layout;
    this.lanes = lanes;
    const approach = (this.approach = new Approach({ layout, lanes }));
    /** The breadth of a lane at its target. */
    this.size = 0;
    /** Where grades are shown. */
    this.verdict = { x: width / 2, y: height * 0.46 };
    if (layout === 'falling') {
      this.size = Math.min(width / lanes, clamp(760 / lanes, 56, 112));
      approach.width = this.size * lanes;
      approach.height = height - clamp(height * 0.15, 64, 130);
      this.#left = (width - approach.width) / 2;
    } else if (layout === 'side_scrolling') {
      const room = height - header - 16;
      this.size = Math.min(room / lanes, 100, width / 4.5);
      this.#left = clamp(width * 0.14, this.size * 0.7, 200);
      approach.width = width - this.#left;
      approach.height = this.size * lanes;
      this.#top = header + (room - approach.height) * 0.6;
      if (this.#top > header + 130) this.verdict.y = this.#top - 66;
      else this.verdict.y = this.#top + approach.height / 2;
    } else {
      approach.spreadDegrees = lanes >= 9 ? 180 : Math.min(180, (lanes - 1) * (width > height ? 36 : 17));
      const half = (approach.spreadDegrees * Math.PI) / 360;
      // A target's breadth, and then the radius, as shares that keep the outer targets in the window.
      const share = Math.min(0.3, lanes > 1 ? (2 * half) / (lanes - 1) : 1);
      // The outer targets of a wide fan are level with its centre.
      const top = header + (half > 1.3 ? height * 0.05 : 0);
      const room = height - top - 12;
      const radius = Math.min(room / (1 + share * 0.7), (width / 2 - 6) / (Math.sin(half) + share / 2));
      this.size = Math.min(radius * share, 112);
      approach.width = 2 * radius;
      approach.height = radius;
      this.#left = width / 2 - radius;
      this.#top = top + (room - radius - this.size / 2) * 0.7;
      this.verdict.y = this.#top > header + 150 ? this.#top - 90 : this.#top + radius * 0.5;
    }
  }

  /**
   * @param {number} lane
   * @param {number} progress
   */
  place(lane, progress) {
    const place = this.approach.place(lane, progress);
    place.x += this.#left;
    place.y += this.#top;
    return place;
  }

  /**
   * The nearest, so that no touch is lost beside the field.
   * @param {number} x
   * @param {number} y
   */
  laneAt(x, y) {
    const distances = Array.from({ length: this.lanes }, (_, lane) => {
      const start = this.place(lane, 0);
      const target = this.place(lane, 1);
      const [alongX, alongY] = [target.x - start.x, target.y - start.y];
      const progress = ((x - start.x) * alongX + (y - start.y) * alongY) / (alongX ** 2 + alongY ** 2 || 1);
      const nearest = this.place(lane, Math.max(progress, 0.01));
      return Math.hypot(x - nearest.x, y - nearest.y);
    });
    return distances.indexOf(Math.min(...distances));
  }

  /**
   * Outlines a stretch of a lane, `share` of its breadth wide.
   * @type {(pen: CanvasRenderingContext2D, lane: number, from: number, to: number, share: number) => void}
   */
  outline(pen, lane, from, to, share) {
    const start = this.place(lane, 0);
    const target = this.place(lane, 1);
    const angle = Math.atan2(target.y - start.y, target.x - start.x);
    pen.beginPath();
    for (const [progress, side] of [
      [from, -1],
      [from, 1],
      [to, 1],
      [to, -1],
    ]) {
      const { x, y, scale } = this.place(lane, progress);
      const reach = (side * scale * share * this.size) / 2;
      pen.lineTo(x - reach * Math.sin(angle), y + reach * Math.cos(angle));
    }
  }

  /**
   * Traces a line across all lanes.
   * @type {(pen: CanvasRenderingContext2D, progress: number) => void}
   */
  across(pen, progress) {
    const first = this.place(0, progress);
    const last = this.place(this.lanes - 1, progress);
    pen.beginPath();
    if (this.layout === 'fan') {
      const half = (this.approach.spreadDegrees * Math.PI) / 360 + 0.12;
      const centre = this.place(0, 0);
      pen.arc(
        centre.x,
        centre.y,
        Math.max(this.approach.height * progress, 0),
        Math.PI / 2 - half,
        Math.PI / 2 + half,
      );
    } else {
      const [x, y] = this.layout === 'falling' ? [this.size / 2, 0] : [0, this.size / 2];
      pen.moveTo(first.x - x, first.y - y);
      pen.lineTo(last.x + x, last.y + y);
    }
  }
}
