/** @import { Reply } from '../types.js' */
/** @import { Answer, Request } from '../wire/messages.js' */
/** @import { Command } from './command.js' */
import { TactusError } from '../error.js';
import { fromUtf8 } from '../text.js';
import { millisecond, second } from '../time/units.js';
import { Writer } from '../wire/bytes.js';
import { encodeCommand, withTimeGiven } from '../wire/command_codec.js';

const patience = 5 * second;
const longestCommand = 1100;
const mostWaiting = 256;

/**
 * @typedef {object} Queued
 * @property {Uint8Array} command
 * @property {(reply: Reply) => void} answer
 * @property {number} given
 * @property {number} giveUp
 * @property {number} sendAt
 * @property {number} counter 0 until it is first sent.
 * @property {Map<number, Uint8Array>} parts
 */

/** Gets commands to the daemon once each and in order. One is under way at a time. It reads no clock. */
export class CommandQueue {
  #boot = 0n;
  #connection = 0n;
  #counter = 0;
  /** @type {Queued[]} */
  #queue = [];

  /** @type {(command: Command, now: number, given: number) => Promise<Reply>} */
  push(command, now, given) {
    const bytes = encodeCommand(command);
    if (bytes.length > longestCommand)
      throw new TactusError(`the command takes more than ${longestCommand} bytes`);
    if (this.#queue.length === mostWaiting) throw new TactusError('too many commands are waiting to be sent');
    return new Promise((answer) => {
      this.#queue.push({
        command: bytes,
        answer,
        given,
        giveUp: now + patience,
        sendAt: now,
        counter: 0,
        parts: new Map(),
      });
    });
  }

  /**
   * Names the subscription that commands go through; a connection of 0 for none.
   * @type {(boot: bigint, connection: bigint) => void}
   */
  setConnection(boot, connection) {
    if (boot === this.#boot && connection === this.#connection) return;
    // Sending it again on another connection could make it take effect twice.
    if (this.#queue[0]?.counter) this.#finish(false, 'the connection was lost before the daemon answered');
    this.#boot = boot;
    this.#connection = connection;
  }

  /** @type {(answer: Answer, now: number) => void} */
  receive({ connection, counter, outcome, part, parts, text }, now) {
    const first = this.#queue[0];
    if (connection !== this.#connection || counter === 0 || counter !== first?.counter || part >= parts)
      return;
    // The daemon is there, so the commands behind this one have not waited in vain either.
    for (const queued of this.#queue) queued.giveUp = now + patience;
    if (outcome === 'working') {
      first.sendAt = now + 250 * millisecond;
      return;
    }
    first.parts.set(part, text);
    const whole = new Writer();
    for (let number = 0; number < parts; ++number) {
      const bytes = first.parts.get(number);
      if (!bytes) return;
      whole.raw(bytes);
    }
    this.#finish(outcome === 'done', fromUtf8(whole.take()));
  }

  /**
   * The request to send now, if any. `daemonTime` gives the reading of the daemon's clock at a local time.
   * @type {(now: number, roundTrip: number, daemonTime: (time: number) => bigint) => Request | null}
   */
  request(now, roundTrip, daemonTime) {
    while (now >= this.#queue[0]?.giveUp) this.#finish(false, 'no daemon answered');
    const first = this.#queue[0];
    if (!first || this.#connection === 0n || now < first.sendAt) return null;
    if (first.counter === 0) {
      first.counter = ++this.#counter;
      // Not sooner: a command may be given before the daemon's clock is known.
      first.command = withTimeGiven(first.command, daemonTime(first.given));
    }
    first.sendAt = now + roundTrip + 20 * millisecond;
    return { boot: this.#boot, connection: this.#connection, counter: first.counter, command: first.command };
  }

  /** @type {(time: number, now: number) => void} */
  postpone(time, now) {
    for (const queued of this.#queue) queued.giveUp = Math.min(queued.giveUp + time, now + patience);
  }

  nextWake() {
    const first = this.#queue[0];
    if (!first) return Infinity;
    return this.#connection === 0n ? first.giveUp : Math.min(first.giveUp, first.sendAt);
  }

  /** @param {string} cause */
  failAll(cause) {
    while (this.#queue.length > 0) this.#finish(false, cause);
  }

  /** @type {(ok: boolean, text: string) => void} */
  #finish(ok, text) {
    this.#queue.shift()?.answer({ ok, text });
  }
}
