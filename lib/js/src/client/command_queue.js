/** @import { Reply } from '../types.js' */
/** @import { Answer, Request } from '../wire/messages.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { Command } from './command.js' */
import { TactusError } from '../error.js';
import { fromUtf8 } from '../text.js';
import { millisecond, second, toSeconds } from '../time/units.js';
import { Writer } from '../wire/bytes.js';
import { asSent, encodeCommand } from '../wire/command_codec.js';
import { commandWindow } from '../wire/messages.js';

const patience = 5 * second;
const longestCommand = 1100;
const mostWaiting = 256;
const mostReportsUnderWay = 16;

/**
 * @typedef {object} Queued
 * @property {Uint8Array} command
 * @property {(reply: Reply) => void} answer
 * @property {number} ticket By which it can be cancelled; 0 for a report.
 * @property {number} given
 * @property {number} giveUp
 * @property {number} sendAt
 * @property {number} counter 0 until it is first sent.
 * @property {boolean} working The daemon has taken it, and its answer will be a while.
 * @property {Map<number, Uint8Array>} parts
 */

/**
 * Sends commands without waiting for the answers to those before, and repeats each until it is answered. The
 * daemon takes them in the order of their counters. It reads no clock.
 */
export class CommandQueue {
  #boot = 0n;
  #connection = 0n;
  #counter = 0;
  /** @type {Queued[]} */
  #queue = [];
  #reported = { position: 0, time: -Infinity };
  /** @type {Reply | null} */
  #toReport = null;

  /** @type {(command: Command, now: number, given: number, ticket: number) => Promise<Reply>} */
  push(command, now, given, ticket) {
    const bytes = encodeCommand(command);
    if (bytes.length > longestCommand)
      throw new TactusError(`the command takes more than ${longestCommand} bytes`);
    if (this.#queue.length >= mostWaiting) throw new TactusError('too many commands are waiting to be sent');
    return new Promise((answer) => {
      this.#queue.push({
        command: bytes,
        answer,
        ticket,
        given,
        giveUp: now + patience,
        sendAt: -Infinity,
        counter: 0,
        working: false,
        parts: new Map(),
      });
    });
  }

  /**
   * Passes over a report that adds little to the last, or that could not be sent at once. Gives the latest reply
   * to any.
   * @type {(report: Report, given: number) => Reply | null}
   */
  pushReport({ position, speed }, given) {
    if (this.#connection === 0n) return (this.#toReport = { ok: false, text: 'no daemon answered' });
    const spacing = (position === this.#reported.position ? 20 : 8) * millisecond;
    const underWay = this.#queue.filter(({ ticket }) => ticket === 0).length;
    if (
      given - this.#reported.time >= spacing &&
      underWay < mostReportsUnderWay &&
      this.#queue.length < mostWaiting
    ) {
      this.#reported = { position, time: given };
      const values = speed === null ? [toSeconds(position)] : [toSeconds(position), speed];
      this.push({ verb: 'position', arguments: values, at: 'once' }, given, given, 0).then((reply) => {
        this.#toReport = reply;
      });
    }
    return this.#toReport;
  }

  /**
   * Names the subscription that commands go through; a connection of 0 for none.
   * @type {(boot: bigint, connection: bigint) => void}
   */
  setConnection(boot, connection) {
    if (boot === this.#boot && connection === this.#connection) return;
    // Sending it again on another connection could make it take effect twice.
    this.#failIf(({ counter }) => counter !== 0, 'the connection was lost before the daemon answered');
    this.#boot = boot;
    this.#connection = connection;
  }

  /** @type {(answer: Answer, now: number) => void} */
  receive({ connection, counter, outcome, part, parts, text }, now) {
    const index = this.#queue.findIndex((queued) => queued.counter === counter);
    if (connection !== this.#connection || counter === 0 || index < 0 || part >= parts) return;
    const asked = this.#queue[index];
    // The daemon is there, so the commands behind this one have not waited in vain either.
    for (const queued of this.#queue.slice(index)) queued.giveUp = now + patience;
    if (outcome === 'working') {
      asked.working = true;
      asked.sendAt = now + 250 * millisecond;
      return;
    }
    asked.parts.set(part, text);
    const whole = new Writer();
    for (let number = 0; number < parts; ++number) {
      const bytes = asked.parts.get(number);
      if (!bytes) return;
      whole.raw(bytes);
    }
    this.#queue.splice(index, 1);
    asked.answer({ ok: outcome === 'done', text: fromUtf8(whole.take()) });
  }

  /**
   * The requests to send now. `daemonTime` gives the reading of the daemon's clock at a local time.
   * @type {(now: number, roundTrip: number, daemonTime: (time: number) => bigint) => Request[]}
   */
  requests(now, roundTrip, daemonTime) {
    this.#failIf(({ giveUp }) => now >= giveUp, 'no daemon answered');
    const requests = [];
    const oldest = this.#oldestUntaken();
    for (const queued of this.#queue) {
      if (!this.#maySend(queued, oldest) || now < queued.sendAt) continue;
      queued.counter ||= ++this.#counter;
      queued.sendAt = now + roundTrip + 20 * millisecond;
      // Not sooner: a command may be given before the daemon's clock is known.
      const command = asSent(queued.command, daemonTime(queued.given), oldest, queued.ticket);
      requests.push({ boot: this.#boot, connection: this.#connection, counter: queued.counter, command });
    }
    return requests;
  }

  /** @type {(time: number, now: number) => void} */
  postpone(time, now) {
    for (const queued of this.#queue) queued.giveUp = Math.min(queued.giveUp + time, now + patience);
  }

  nextWake() {
    const oldest = this.#oldestUntaken();
    let wake = Infinity;
    for (const queued of this.#queue)
      wake = Math.min(wake, queued.giveUp, this.#maySend(queued, oldest) ? queued.sendAt : Infinity);
    return wake;
  }

  /** @param {string} cause */
  failAll(cause) {
    this.#failIf(() => true, cause);
  }

  /** The lowest counter that the daemon has not been heard to take. */
  #oldestUntaken() {
    return this.#queue.find(({ working }) => !working)?.counter || this.#counter + 1;
  }

  /** @type {(queued: Queued, oldest: number) => boolean} */
  #maySend({ counter }, oldest) {
    return this.#connection !== 0n && (counter !== 0 || this.#counter + 1 < oldest + commandWindow);
  }

  /** @type {(test: (queued: Queued) => boolean, cause: string) => void} */
  #failIf(test, cause) {
    if (!this.#queue.some(test)) return;
    for (const { answer } of this.#queue.filter(test)) answer({ ok: false, text: cause });
    this.#queue = this.#queue.filter((queued) => !test(queued));
  }
}
