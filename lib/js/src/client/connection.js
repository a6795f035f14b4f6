/** @import { ConnectOptions, Reply, Sync } from '../types.js' */
/** @import { Network } from '../links/link.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { Command } from './command.js' */
import { checkOptions } from '../checks.js';
import { TactusError } from '../error.js';
import { fromMilliseconds, second, toMilliseconds } from '../time/units.js';
import { Session } from './session.js';

/** A link that has been silent this long is opened afresh: it may be dead without knowing. */
const quietBeforeReopening = 5 * second;

const now = () => fromMilliseconds(performance.now());

/** A backend that is a daemon: the shell around a session, with its link and its timer. */
export class Connection {
  #session;
  #link;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #timerAt = Infinity;
  #opened = now();
  #closed = false;

  /**
   * @param {ConnectOptions} options
   * @param {Network} network
   */
  constructor(options, network) {
    checkOptions(options, ['server', 'key', 'divisions']);
    if (typeof (options.key ?? '') !== 'string') throw new TactusError('the key must be text');
    this.#session = new Session(options, network.random);
    this.#link = network.open(options.server ?? undefined, {
      receive: (datagram, time) => {
        if (this.#closed) return;
        this.#session.receive(datagram, fromMilliseconds(time));
        this.#advance();
      },
      wake: () => this.#advance(),
    });
    this.#advance();
  }

  view() {
    return this.#session.view();
  }

  /** @param {number} last */
  forgetCues(last) {
    if (this.#session.forgetCues(last)) this.#advance();
  }

  /** @type {(command: Command, given: number, ticket: number) => Promise<Reply>} */
  send(command, given, ticket) {
    if (command.chart) throw new TactusError("a daemon loads only files: give it the chart's path");
    const reply = this.#session.send(command, now(), given, ticket);
    this.#advance();
    return reply;
  }

  /** @type {(report: Report, time: number) => Reply | null} */
  follow(report, time) {
    const reply = this.#session.lead(report, time);
    this.#advance();
    return reply;
  }

  /** @returns {Sync} */
  sync() {
    const sync = this.#session.sync(now());
    return this.#closed && sync.lock !== 'connecting' ? { ...sync, lock: 'holding' } : sync;
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#link.send(this.#session.goodbye());
    this.#link.close();
  }

  #advance() {
    if (this.#closed) return;
    const session = this.#session;
    const time = now();
    if (time >= session.nextWake()) session.advance(time, this.#link.send);
    if (Math.min(session.silence(time), time - this.#opened) > quietBeforeReopening) {
      this.#opened = time;
      this.#link.reopen();
    }
    const wakeAt = session.nextWake();
    if (wakeAt >= this.#timerAt) return;
    this.#timerAt = wakeAt;
    clearTimeout(this.#timer);
    const wait = Math.ceil(toMilliseconds(Math.max(wakeAt - now(), 0)));
    this.#timer = setTimeout(() => {
      this.#timerAt = Infinity;
      this.#advance();
    }, wait);
  }
}
