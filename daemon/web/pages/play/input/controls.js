// Keys, mouse buttons and fingers become presses and releases of lanes, each with its event's timestamp.
import { laneOf } from './keys.js';

/**
 * @typedef {object} Player
 * @property {() => number} lanes How many can be played now; 0 outside a round.
 * @property {(x: number, y: number) => number} laneAt
 * @property {(lane: number) => boolean} isHolding
 * @property {(lane: number, down: boolean, stamp: number) => void} input
 */

export class Controls {
  /** @type {Map<string | number, number>} The lane under each key and each pointer that is down. */
  #down = new Map();
  #player;

  /**
   * @param {HTMLElement} surface
   * @param {Player} player
   */
  constructor(surface, player) {
    this.#player = player;
    addEventListener('keydown', (event) => {
      const lane = laneOf(event.code, player.lanes());
      if (lane < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.#press(event.code, lane, event.timeStamp);
    });
    addEventListener('keyup', (event) => this.#release(event.code, event.timeStamp));

    surface.addEventListener('pointerdown', (event) => {
      if (player.lanes() === 0) return;
      this.#press(event.pointerId, player.laneAt(event.clientX, event.clientY), event.timeStamp);
    });
    // A finger keeps its lane however it slides.
    addEventListener('pointerup', (event) => this.#release(event.pointerId, event.timeStamp));
    addEventListener('pointercancel', (event) => this.#release(event.pointerId, event.timeStamp));
    // A long press must open neither a menu nor a magnifier.
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });

    // The release of a key that is down now would go to another window.
    addEventListener('blur', (event) => {
      for (const source of [...this.#down.keys()]) this.#release(source, event.timeStamp);
    });
  }

  /** @param {number} lane */
  isDown(lane) {
    return [...this.#down.values()].includes(lane);
  }

  /** @type {(source: string | number, lane: number, stamp: number) => void} */
  #press(source, lane, stamp) {
    this.#release(source, stamp);
    // A second finger may take over a hold. Anywhere else it is another press.
    const takesOver = this.isDown(lane) && this.#player.isHolding(lane);
    this.#down.set(source, lane);
    if (!takesOver) this.#player.input(lane, true, stamp);
  }

  /** @type {(source: string | number, stamp: number) => void} */
  #release(source, stamp) {
    const lane = this.#down.get(source);
    this.#down.delete(source);
    if (lane !== undefined && !this.isDown(lane)) this.#player.input(lane, false, stamp);
  }
}
