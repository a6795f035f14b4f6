/** @import { Cancel } from '../verbs/table.js' */
/** @import { Order } from '../verbs/verbs.js' */
/** @import { Schedule, Timing } from './schedule.js' */
import { TactusError } from '../error.js';
import { millisecond } from '../time/units.js';
import { isTicking } from '../timeline/timeline.js';

/** Of epochs that have not begun and orders that wait for a line, together. */
const maxWaiting = 64;
/** An order is obeyed this long before its line, so that it is there for a frame that is drawn ahead. */
const slack = 50 * millisecond;

/** The orders that wait for a beat or a bar, oldest first. It reads no clock. */
export class WaitingList {
  #schedule;
  /** @type {{order: Order, earliest: number, number: number}[]} */
  #entries = [];
  #added = 0;

  /** @param {Schedule} schedule */
  constructor(schedule) {
    this.#schedule = schedule;
  }

  /**
   * While nothing ticks there is no line to wait for.
   * @param {Order} order
   */
  mustWait({ at }) {
    return at !== 'once' && isTicking(this.#schedule.newest.state);
  }

  /**
   * Throws if too many changes are pending for this one. A pause or a stop always has room.
   * @type {(order: Order, now: number) => void}
   */
  checkRoom(order, now) {
    if ((order.value.type === 'pause' || order.value.type === 'stop') && !this.mustWait(order)) return;
    if (this.#schedule.pending(now) + this.#entries.length >= maxWaiting)
      throw new TactusError(`too many commands are waiting to take effect (at most ${maxWaiting})`);
  }

  /** @type {(order: Order, now: number) => void} */
  add(order, now) {
    this.#entries.push({ order, earliest: now, number: ++this.#added });
  }

  /** Rises whenever an order comes or goes. */
  get revision() {
    return 2 * this.#added - this.#entries.length;
  }

  /** @param {Schedule} schedule Another, for the same orders to wait on. */
  copyFor(schedule) {
    const copy = new WaitingList(schedule);
    copy.#entries = this.#entries;
    return copy;
  }

  /** @param {(order: Order) => boolean} test */
  forgetIf(test) {
    this.#entries = this.#entries.filter(({ order }) => !test(order));
  }

  /** @param {Cancel} cancel Throws if it means nothing that is waiting. */
  cancel({ verb, number, ticket }) {
    const kept = this.#entries.filter(({ order, number: own }) =>
      ticket || number ? order.ticket !== ticket && own !== number : verb && verb !== order.verb,
    );
    if (kept.length === this.#entries.length) {
      if (ticket || number) throw new TactusError('that command is not waiting, so it cannot be cancelled');
      throw new TactusError(verb ? `there is no ${verb} to cancel` : 'there is nothing to cancel');
    }
    this.#entries = kept;
  }

  clear() {
    this.#entries = [];
  }

  /**
   * Hands over the orders whose line is near, and those whose music has ended before it. `obey` may change the list.
   * An order that it refuses, since the song or its speed has changed meanwhile, is dropped.
   * @type {(now: number, obey: (order: Order, timing: Timing) => void, ahead?: number) => void}
   */
  advance(now, obey, ahead = slack) {
    while (this.#entries.length > 0 && this.#schedule.newest.state !== 'paused') {
      const lines = this.#entries.map(({ order, earliest }) => this.#schedule.lineFrom(order.at, earliest));
      const line = lines.reduce((first, other) =>
        first && other && other.time < first.time ? other : first,
      );
      if (line && line.time > now + ahead) break;
      // Orders for one line all take effect on it, though the first may move the song off every line.
      const due = this.#entries.filter((_, index) => lines[index]?.time === line?.time);
      this.#entries = this.#entries.filter((entry) => !due.includes(entry));
      for (const { order } of due) {
        try {
          obey(order, { now, line });
        } catch (error) {
          if (!(error instanceof TactusError)) throw error;
        }
      }
    }
  }
}
