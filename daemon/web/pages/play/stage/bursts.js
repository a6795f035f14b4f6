// The flash, the ring and the sparks of a hit.
import { circle, glow } from './paint.js';

/** @import { Field } from './field.js' */

const lifeMs = 420;
const mostBursts = 40;
const sparks = 10;

export class Bursts {
  /** @type {{lane: number, colour: string, time: number}[]} */
  #bursts = [];

  /** @type {(lane: number, colour: string, time: number) => void} */
  add(lane, colour, time) {
    if (this.#bursts.push({ lane, colour, time }) > mostBursts) this.#bursts.shift();
  }

  /** @type {(pen: CanvasRenderingContext2D, field: Field, now: number, still: boolean) => void} */
  draw(pen, field, now, still) {
    this.#bursts = this.#bursts.filter(({ time }) => now - time < lifeMs);
    pen.globalCompositeOperation = 'lighter';
    for (const { lane, colour, time } of this.#bursts) {
      const { x, y } = field.place(lane, 1);
      const left = 1 - (now - time) / lifeMs;
      glow(pen, colour, x, y, field.size * 1.1, 0.55 * left ** 2);
      if (still) continue;
      const reach = field.size * (1.05 - 0.7 * left ** 3);
      pen.globalAlpha = left;
      pen.strokeStyle = pen.fillStyle = colour;
      pen.lineWidth = 4 * left;
      circle(pen, x, y, reach * 0.72);
      pen.stroke();
      for (let spark = 0; spark < sparks; ++spark) {
        const angle = time + (2 * Math.PI * spark) / sparks;
        const distance = reach * (spark % 2 ? 1.25 : 0.95);
        circle(pen, x + distance * Math.cos(angle), y + distance * Math.sin(angle), 4 * left);
        pen.fill();
      }
    }
    pen.globalCompositeOperation = 'source-over';
  }
}
