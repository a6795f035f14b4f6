// A sea at night. The moon and the stars pulse with the music, and lanterns float on the water.
import { Buoyancy, Floater, Pulse } from '/tactus/index.js';

import { circle, glow } from './paint.js';

/** @import { Frame } from '/tactus/index.js' */

const onBeat = new Pulse({ recovery: 0.3 });
const onBar = new Pulse({ on: 'bar', peak: 1.25, recovery: 0.7 });
const water = new Buoyancy({ waveUnit: 'per_beat', waveFrequency: 0.5, waveAmplitude: 0.25, damping: 0.05 });
/** Where a floater comes to rest. */
const restingHeight = -water.gravity / water.strength;
const waveColours = ['#241d58', '#181a4a', '#0d1334'];
const horizon = 0.72;
/** No note has this colour or a lantern's shape. */
const flame = '#ff9460';

/**
 * From 0 to 1, evenly scattered, and the same each time.
 * @type {(index: number, step: number) => number}
 */
const scatter = (index, step) => ((index + 1) * step) % 1;

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, size: number, pulse: number) => void} */
function drawLantern(pen, x, y, size, pulse) {
  glow(pen, flame, x, y, size * 5 * pulse, 0.35);
  pen.globalAlpha = 0.6;
  pen.fillStyle = flame;
  pen.beginPath();
  pen.moveTo(x - 0.8 * size, y - size);
  pen.lineTo(x + 0.8 * size, y - size);
  pen.lineTo(x + 0.6 * size, y + size);
  pen.lineTo(x - 0.6 * size, y + size);
  pen.fill();
  glow(pen, '#ffe9b8', x, y + 0.2 * size, size * 1.3, 0.9);
}

const makeLanterns = () =>
  Array.from({ length: 12 }, (_, index) => ({
    across: scatter(index, 0.618),
    row: index % waveColours.length,
    floater: new Floater({ height: restingHeight, wavePhase: scatter(index, 0.37) }),
    height: restingHeight,
  }));

export class Background {
  #lanterns = makeLanterns();
  #time = 0;
  #drift = 0;

  /**
   * Lifts the lanterns near a hit.
   * @param {number} across From 0 at the left of the window to 1.
   */
  splash(across) {
    for (const lantern of this.#lanterns)
      lantern.floater.speed += Math.max(0, 1.5 - 4 * Math.abs(lantern.across - across));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {{width: number, height: number}} size
   * @param {boolean} still
   */
  draw(pen, frame, size, still) {
    const step = still ? 0 : Math.min((frame.time - this.#time) / 1000, 0.1);
    this.#time = frame.time;
    this.#drift += step;
    this.#drawSky(pen, size, still ? 1 : onBeat.scale(frame), still ? 1 : onBar.scale(frame));
    if (!still)
      for (const lantern of this.#lanterns) lantern.height = water.move(lantern.floater, frame, step);
    waveColours.forEach((colour, row) =>
      this.#drawWave(pen, size, row, colour, still ? 1 : onBeat.scale(frame)),
    );
  }

  /** @type {(pen: CanvasRenderingContext2D, size: {width: number, height: number}, beat: number, bar: number) => void} */
  #drawSky(pen, { width, height }, beat, bar) {
    pen.fillStyle = '#dfe4ff';
    for (let star = 0; star < 70; ++star) {
      const scale = star % 3 ? 1 : beat ** 2;
      pen.globalAlpha = (0.15 + 0.4 * scatter(star, 0.83)) * scale;
      const [x, y] = [scatter(star * star, 0.7549) * width, scatter(star, 0.5698) * height * horizon];
      circle(pen, x, y, (0.6 + 0.8 * scatter(star, 0.29)) * scale);
      pen.fill();
    }
    const radius = Math.min(width, height) * 0.11;
    const [x, y] = [width * 0.84, height * 0.36];
    glow(pen, '#c77dff', x, y, radius * 3.2 * bar, 0.42 * bar);
    const face = pen.createLinearGradient(x, y - radius, x, y + radius);
    face.addColorStop(0, '#ffd9a8');
    face.addColorStop(1, '#e873b4');
    pen.fillStyle = face;
    pen.globalAlpha = 0.9;
    circle(pen, x, y, radius * (1 + (beat - 1) * 0.2));
    pen.fill();
  }

  /**
   * @type {(pen: CanvasRenderingContext2D, size: {width: number, height: number}, row: number, colour: string,
   *   beat: number) => void}
   */
  #drawWave(pen, { width, height }, row, colour, beat) {
    const unit = Math.min(width, height) * (0.02 + 0.008 * row);
    /** @param {number} x */
    const surface = (x) =>
      height * (horizon + 0.085 * row) +
      0.45 * unit * Math.sin(x / (5 * unit) + this.#drift * (row % 2 ? -0.7 : 0.6) + row);
    for (const lantern of this.#lanterns.filter((one) => one.row === row)) {
      const x = lantern.across * width;
      const y = surface(x) - unit * (0.45 + 1.3 * (lantern.height - restingHeight));
      drawLantern(pen, x, y, unit * 0.55, beat);
    }
    pen.globalAlpha = 0.88;
    pen.fillStyle = colour;
    pen.beginPath();
    for (let x = 0; x < width + 12; x += 12) pen.lineTo(x, surface(x));
    pen.lineTo(width + 12, height);
    pen.lineTo(0, height);
    pen.fill();
  }
}
