import { TactusError } from '../error.js';
import { clamp } from '../time/units.js';
import { adopt, checkFinite, checkRange } from './settings.js';

/** @import { Frame } from '../types.js' */

/**
 * What water does to a physics body. Both are 0 above it.
 * @typedef {object} Lift
 * @property {number} force Upwards.
 * @property {number} damping A rate a second, as physics engines take for linear damping.
 */

/** Frames are cut into slices no longer than this, which is what makes all frame rates alike. */
const longestSlice = 0.001;

/** One floating object. Heights count upwards, in world or local coordinates as the water's level does. */
export class Floater {
  /** Without the wave's displacement. */
  height = 0;
  /** Upwards, a second. */
  speed = 0;
  /** In cycles. A wave in hertz advances it; to one in beats it is an offset. */
  wavePhase = 0;
  submerged = false;

  /** @param {Partial<Floater>} [state] */
  constructor(state = {}) {
    adopt(this, state);
  }
}

export class Buoyancy {
  level = 0;
  /** The force at a depth of 1 or more. */
  strength = 10;
  /** For `move`. */
  gravity = 5;
  /** The share of its speed that an object under water loses in 1/60 s. Below 1. */
  damping = 0.2;
  /** Upwards, for `move`. */
  topSpeed = 5;
  /** A force in `lift` and a distance in `move`. 0 for still water. */
  waveAmplitude = 0.2;
  waveFrequency = 1;
  /** @type {'hertz' | 'per_beat'} */
  waveUnit = 'hertz';
  /** Clear upward speed on leaving the water. */
  stopAtSurface = false;

  /** @param {Partial<Buoyancy>} [settings] */
  constructor(settings = {}) {
    adopt(this, settings);
  }

  /**
   * For a physics body, once in each step of its engine. Copy its height and speed to `floater` before,
   * and with `stopAtSurface` the speed back after.
   * @param {Floater} floater
   * @param {Frame} frame
   * @param {number} step In seconds.
   * @param {Lift} [into] Filled and returned, to spare a new object.
   */
  lift(floater, frame, step, into = { force: 0, damping: 0 }) {
    this.#check(floater, step);
    const wave = this.#advanceWave(floater, frame, clamp(step, 0, 1));
    this.#watchSurface(floater);
    into.force = floater.submerged ? this.strength * this.#depth(floater) + wave : 0;
    into.damping = floater.submerged ? this.#dampingRate() : 0;
    return into;
  }

  /**
   * Moves `floater` on by `step`, or by 1 s if that is longer. Returns the height to draw it at.
   * @param {Floater} floater
   * @param {Frame} frame
   * @param {number} step In seconds.
   */
  move(floater, frame, step) {
    this.#check(floater, step);
    const seconds = clamp(step, 0, 1);
    const slices = Math.max(Math.ceil(seconds / longestSlice), 1);
    const half = seconds / slices / 2;
    const kept = Math.exp(-this.#dampingRate() * 2 * half);
    this.#watchSurface(floater);
    floater.speed = Math.min(floater.speed, this.topSpeed);
    for (let slice = 0; slice < slices; ++slice) {
      // Forces act in the middle of a slice, so that undamped water neither gains energy nor loses it.
      floater.height += floater.speed * half;
      const depth = this.#depth(floater);
      const push = (this.strength * depth - this.gravity) * half;
      floater.speed = Math.min((floater.speed + push) * (depth > 0 ? kept : 1) + push, this.topSpeed);
      floater.height += floater.speed * half;
      this.#watchSurface(floater);
    }
    return (
      floater.height + this.#advanceWave(floater, frame, seconds) * this.#waveShare(this.#depth(floater))
    );
  }

  /**
   * @param {Floater} floater
   * @param {number} step
   */
  #check(floater, step) {
    checkFinite("the water's level", this.level);
    checkRange("the water's strength", this.strength, 0);
    checkRange('gravity', this.gravity, 0);
    checkRange("the water's damping", this.damping, 0, 0.999);
    checkRange('the top speed', this.topSpeed, 0);
    checkRange("a wave's amplitude", this.waveAmplitude);
    checkRange("a wave's frequency", this.waveFrequency, 0);
    if (this.waveUnit !== 'hertz' && this.waveUnit !== 'per_beat') {
      throw new TactusError("a wave's unit must be hertz or per_beat");
    }
    checkFinite("a floater's height", floater.height);
    checkFinite("a floater's speed", floater.speed);
    checkFinite("a floater's wave phase", floater.wavePhase);
    checkFinite('a step', step);
  }

  /** @param {Floater} floater */
  #depth(floater) {
    return clamp(this.level - floater.height, 0, 1);
  }

  #dampingRate() {
    return -60 * Math.log1p(-this.damping);
  }

  /**
   * @param {Floater} floater
   * @param {Frame} frame
   * @param {number} seconds
   */
  #advanceWave(floater, frame, seconds) {
    const inHertz = this.waveUnit === 'hertz';
    if (inHertz) floater.wavePhase = (floater.wavePhase + this.waveFrequency * seconds) % 1;
    const cycles = floater.wavePhase + (inHertz ? 0 : this.waveFrequency * frame.beats);
    return this.waveAmplitude * Math.sin(2 * Math.PI * cycles);
  }

  /** @param {Floater} floater */
  #watchSurface(floater) {
    const submerged = floater.height < this.level;
    if (this.stopAtSurface && floater.submerged && !submerged) floater.speed = Math.min(floater.speed, 0);
    floater.submerged = submerged;
  }

  /**
   * The wave fades in between the surface and the depth of rest, so that entering the water is smooth.
   * @param {number} depth
   */
  #waveShare(depth) {
    if (depth === 0) return 0;
    const atRest = this.gravity < this.strength ? this.gravity / this.strength : 1;
    return depth < atRest ? depth / atRest : 1;
  }
}
