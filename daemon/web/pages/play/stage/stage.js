// Paints a frame on the canvas, which fills the window.
import { Pulse } from '/tactus/index.js';

import { beatLanes } from '../rounds/own_notes.js';
import { settings } from '../settings.js';
import { Background } from './background.js';
import { Bursts } from './bursts.js';
import { Field } from './field.js';
import { drawBeatLine, drawLanes, drawTargets } from './lanes.js';
import { drawNote, gone, notesBetween } from './notes.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Round } from '../rounds/round.js' */

/**
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {Round | null} round
 * @property {boolean} joined
 * @property {boolean} quiet Nothing may show the beat, as while the player listens for it.
 * @property {(lane: number) => boolean} isDown
 */

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
/** Beyond this many pixels a slow device drops frames, which is worse than a softer picture. */
const mostPixels = 5e6;
const mostBeatLines = 64;
const mostPasses = 8;
const pulse = new Pulse();

export class Stage {
  field = new Field(settings.layout, beatLanes, 1, 1);
  #canvas;
  #pen;
  #size = { width: 1, height: 1 };
  #fitted = '';
  #background = new Background();
  #bursts = new Bursts();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  }

  /**
   * Follows the window's size and pixel density, the layout and the lanes.
   * @param {Round | null} round
   */
  fit(round) {
    const width = Math.max(this.#canvas.clientWidth, 160);
    const height = Math.max(this.#canvas.clientHeight, 160);
    const lanes = round?.chart.lanes ?? this.field.lanes;
    const fitted = [width, height, devicePixelRatio, settings.layout, lanes].join();
    if (fitted === this.#fitted) return;
    this.#fitted = fitted;
    this.#size = { width, height };
    this.field = new Field(settings.layout, lanes, width, height);
    const density = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
    this.#canvas.width = Math.round(width * density);
    this.#canvas.height = Math.round(height * density);
  }

  /** @type {(lane: number, colour: string, time: number) => void} */
  burst(lane, colour, time) {
    this.#bursts.add(lane, colour, time);
    if (!reducedMotion.matches) this.#background.splash(this.field.place(lane, 1).x / this.#size.width);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { frame, round, isDown } = scene;
    const pen = this.#pen;
    const { width, height } = this.#size;
    const still = reducedMotion.matches;
    pen.setTransform(this.#canvas.width / width, 0, 0, this.#canvas.height / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    this.#background.draw(pen, frame, this.#size, still || scene.quiet);
    if (scene.quiet) return;
    drawLanes(pen, this.field, isDown);
    drawTargets(pen, this.field, isDown, still ? 1 : pulse.scale(frame));
    const hasPlace = frame.input.playing || frame.state === 'paused';
    if (round && !round.over && hasPlace) this.#drawPasses(scene, round);
    this.#bursts.draw(pen, this.field, frame.time, still);
  }

  /**
   * Beyond the seam of a loop comes its next pass, so that its first notes do not appear from nowhere.
   * @type {(scene: Scene, round: Round) => void}
   */
  #drawPasses({ frame, joined }, round) {
    const { field } = this;
    const lead = round.speed / settings.pace;
    const now = round.timeOf(frame.position, frame);
    const { loop, countsInTo } = frame;
    const [begin, end] = loop
      ? [loop.begin, loop.end].map((time) => round.timeOf(time, frame))
      : [0, Infinity];
    const first = countsInTo === null ? round.from : round.timeOf(countsInTo, frame);
    for (let pass = 0, position = now; pass < mostPasses; ++pass, position -= end - begin) {
      const from = pass === 0 ? now - (gone - 1) * lead : begin;
      const to = Math.min(position + lead, end);
      if (to <= from) return;
      /** @param {number} time */
      const progressAt = (time) => 1 - (time - position) / lead;
      if (pass === 0) this.#drawBeatLines(frame, round, to, progressAt);
      for (const note of notesBetween(round.chart, from, to).reverse()) {
        if (note.time < (pass === 0 ? first : begin)) continue;
        drawNote(
          this.#pen,
          field,
          note,
          joined && pass === 0 ? round.judge.outcomeOf(note) : 'pending',
          progressAt,
        );
      }
    }
  }

  /** @type {(frame: Frame, round: Round, to: number, progressAt: (time: number) => number) => void} */
  #drawBeatLines(frame, round, to, progressAt) {
    for (let beat = frame.beat + 1; beat <= frame.beat + mostBeatLines; ++beat) {
      const time = round.timeOf(frame.tempo.positionAt(beat), frame);
      if (time >= to) return;
      drawBeatLine(this.#pen, this.field, progressAt(time), frame.tempo.placeOf(beat).beatInBar === 0);
    }
  }
}
