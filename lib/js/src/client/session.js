/** @import { ConnectOptions, Lock, Reply, Sync } from '../types.js' */
/** @import { Fire, Pong, TimelineUpdate } from '../wire/messages.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { Command } from './command.js' */
/** @import { View } from './backend.js' */
import { clamp, millisecond, scaled, second, toSeconds } from '../time/units.js';
import { unlessMalformed } from '../wire/bytes.js';
import { decodeCue } from '../wire/command_codec.js';
import {
  decodeMessage,
  encodeAck,
  encodeBye,
  encodeFetch,
  encodePing,
  encodeRequest,
} from '../wire/messages.js';
import { decodeTimeline } from '../wire/timeline_codec.js';
import { ClockSync } from './clock_sync.js';
import { CommandQueue } from './command_queue.js';
import { Documents } from './documents.js';
import { Holdings } from './holdings.js';

const quietBeforeHolding = 2 * second;
const searching = 250 * millisecond;
const keptPings = 128;

/** @param {number} duration */
const microseconds = (duration) => Math.floor(clamp(duration, 0, 1000 * second) / 1000);

/**
 * A client's side of the protocol: packets and time in, packets and a view of the daemon's state out.
 * It has no socket and reads no clock. Times are in nanoseconds.
 */
export class Session {
  #random;
  #token;
  #key;
  #documents;
  #commands = new CommandQueue();
  #tickets = 0;
  #clock = new ClockSync();
  #holdings = new Holdings(0n, 0n, 0n);
  #cookie = 0n;
  #subscribed = false;
  #owesAck = false;
  /** @type {{nonce: bigint, time: number}[]} The latest that have not been answered. */
  #pings = [];
  /** When the first ping since the last pong was sent. */
  #silentSince = Infinity;
  /** When the ping was sent that this daemon first answered. */
  #bootSeen = -Infinity;
  /** @type {number | undefined} */
  #firstPing;
  #pingAt = -Infinity;
  #pace = 0;

  /**
   * @param {ConnectOptions} options
   * @param {() => bigint} random 64 bits, which must be unpredictable on a real network.
   */
  constructor({ key = '', divisions }, random) {
    this.#random = random;
    this.#token = random();
    this.#key = key;
    this.#documents = new Documents(divisions);
  }

  /**
   * `time` is when the datagram arrived.
   * @type {(datagram: Uint8Array, time: number) => void}
   */
  receive(datagram, time) {
    const message = decodeMessage(datagram);
    const holdings = this.#holdings;
    if (!message) return;
    if (message.type === 'pong') {
      this.#receivePong(message, time);
    } else if (message.type === 'reply') {
      this.#commands.receive(message, time);
    } else if (message.type === 'chunk') {
      this.#documents.download?.receive(message);
    } else if (message.boot !== holdings.boot || !this.#clock.hasEstimate) {
      return;
    } else if (message.type === 'timeline') {
      this.#receiveTimeline(message, time);
    } else if (holdings.nextCue !== 0) {
      this.#receiveCue(message);
    }
  }

  /**
   * Calls `send` with each datagram that is due. A ping goes before any slow work: it counts as sent at `now`.
   * @type {(now: number, send: (datagram: Uint8Array) => void) => void}
   */
  advance(now, send) {
    const stall = this.#stall(now);
    this.#silentSince += stall;
    this.#commands.postpone(stall, now);
    if (now >= this.#pingAt) this.#ping(now, send);
    else if (this.#owesAck) send(encodeAck(this.#token, this.#holdings));
    this.#owesAck = false;
    const requests = this.#commands.requests(now, this.#clock.roundTrip, (time) => this.#daemonTime(time));
    for (const request of requests) send(encodeRequest(request, this.#key));
    if (this.#documents.work()) this.#holdings.timelines.attach(this.#documents);
    const fetch = this.#documents.download?.request(now, this.#clock.roundTrip);
    if (fetch) send(encodeFetch(this.#token, fetch));
  }

  /** When to call `advance`, unless a datagram or a command comes first. */
  nextWake() {
    if (this.#owesAck) return -Infinity;
    return Math.min(this.#pingAt, this.#commands.nextWake(), this.#documents.download?.askAt ?? Infinity);
  }

  /** @type {(command: Command, now: number, given?: number, ticket?: number) => Promise<Reply>} */
  send(command, now, given = now, ticket = ++this.#tickets) {
    return this.#commands.push(command, now, given, ticket);
  }

  /** @type {(report: Report, given: number) => Reply | null} */
  lead(report, given) {
    return this.#commands.pushReport(report, given);
  }

  /** Fails the commands that are still waiting, and gives the last datagram. */
  goodbye() {
    this.#commands.failAll('the client was closed before the daemon answered');
    return encodeBye(this.#token);
  }

  /** @returns {View} */
  view() {
    const { boot, timelines, owedFrom, cues } = this.#holdings;
    return { boot, history: timelines.history, owedFrom, cues: cues.ready, clock: this.#clock.line };
  }

  /**
   * The playhead has given the live cues up to this serial. True if that made room for some that were waiting.
   * @param {number} last
   */
  forgetCues(last) {
    const { cues } = this.#holdings;
    const { next } = cues;
    cues.forget(last);
    this.#owesAck ||= cues.next !== next;
    return cues.next !== next;
  }

  /**
   * How long pings have gone unanswered.
   * @param {number} now
   */
  silence(now) {
    return Math.max(now - this.#stall(now) - this.#silentSince, 0);
  }

  /** @type {(now: number) => Sync} */
  sync(now) {
    const clock = this.#clock;
    const { boot, timelines } = this.#holdings;
    /** @type {Lock} */
    let lock = clock.locked ? 'locked' : 'syncing';
    if (this.silence(now) > quietBeforeHolding) lock = 'holding';
    return {
      lock: timelines.history.length === 0 ? 'connecting' : lock,
      roundTrip: toSeconds(clock.roundTrip),
      uncertainty: toSeconds(clock.uncertainty(now)),
      driftPpm: clock.line.drift * 1e6,
      boot: boot === 0n ? '' : boot.toString(16),
    };
  }

  /**
   * How long this thread has been busy or frozen. Answers may be waiting for it, so that is not silence.
   * @param {number} now
   */
  #stall(now) {
    return this.#pingAt === -Infinity ? 0 : Math.max(now - this.#pingAt - searching, 0);
  }

  /** @param {number} time */
  #daemonTime(time) {
    return this.#holdings.origin + BigInt(Math.round(this.#clock.line.forward(time)));
  }

  /** @type {(pong: Pong, time: number) => void} */
  #receivePong(pong, time) {
    const index = this.#pings.findIndex(({ nonce }) => nonce === pong.nonce);
    if (index < 0 || pong.boot === 0n) return;
    const sent = this.#pings.splice(index, 1)[0].time;
    if (pong.boot !== this.#holdings.boot) {
      // An answer to an older ping comes from the daemon before this one.
      if (sent < this.#bootSeen) return;
      this.#bootSeen = sent;
      this.#holdings = new Holdings(pong.boot, pong.received, pong.owedFrom);
      this.#clock = new ClockSync();
      this.#subscribed = false;
      this.#commands.setConnection(0n, 0n);
    }
    const { origin, timelines, cues } = this.#holdings;
    this.#clock.add(sent, Number(pong.received - origin), Number(pong.sent - origin), time);
    this.#silentSince = Infinity;
    this.#pace = Math.min(pong.paceMs * millisecond, 4 * second);
    if (pong.oldestEpoch > timelines.oldestServed) {
      timelines.oldestServed = pong.oldestEpoch;
      timelines.attach(this.#documents);
    }

    if (pong.connection !== 0n) {
      this.#subscribed = true;
      this.#commands.setConnection(pong.boot, pong.connection);
      cues.expectFrom(pong.nextCue);
    } else if (pong.cookie !== this.#cookie) {
      // Not subscribed: show the new cookie at once.
      this.#cookie = pong.cookie;
      this.#pingAt = time;
    }
    this.#pingAt = Math.min(this.#pingAt, time + this.#pingInterval(time) * 1.25);
  }

  /** @type {(update: TimelineUpdate, time: number) => void} */
  #receiveTimeline({ timeline, prior }, time) {
    const { origin, timelines } = this.#holdings;
    const sent = unlessMalformed(() => decodeTimeline(timeline, origin));
    if (!sent) return;
    timelines.add(sent, prior, this.#clock.line.forward(time));
    timelines.attach(this.#documents);
    this.#owesAck = true;
  }

  /** @param {Fire} fire */
  #receiveCue({ serial, cue: bytes }) {
    const { origin, cues } = this.#holdings;
    const cue = unlessMalformed(() => decodeCue(serial, bytes, origin));
    if (cue) cues.add(cue);
    this.#owesAck = true;
  }

  /** @type {(now: number, send: (datagram: Uint8Array) => void) => void} */
  #ping(now, send) {
    this.#firstPing ??= now;
    const nonce = this.#random() || 1n;
    send(
      encodePing({
        token: this.#token,
        nonce,
        cookie: this.#cookie,
        holdings: this.#holdings,
        wantsTimeline: this.#holdings.timelines.hasExcerpt,
        roundTripUs: microseconds(this.#clock.roundTrip),
        uncertaintyUs: microseconds(this.#clock.uncertainty(now)),
        ageMs: Math.floor(microseconds(now - this.#firstPing) / 1000),
      }),
    );
    if (this.#pings.push({ nonce, time: now }) > keptPings) this.#pings.shift();
    // The stall is over, and is already taken off the silence.
    this.#pingAt = now;
    // Uneven intervals keep pings out of step with a link that delivers in clumps, and with other clients.
    this.#pingAt = now + scaled(this.#pingInterval(now), 0.75 + Number(this.#random() & 1023n) / 2048);
    this.#silentSince = Math.min(this.#silentSince, now);
  }

  /** @param {number} now */
  #pingInterval(now) {
    if (this.silence(now) > second) return searching;
    if (!this.#clock.hasEstimate) return 20 * millisecond;
    const interval = this.#clock.pingInterval(this.#pace);
    // Something was lost: do not leave the state unhealed for a whole interval.
    const { history } = this.#holdings.timelines;
    const healthy = this.#silentSince === Infinity && this.#subscribed && history.length > 0;
    return healthy ? interval : Math.min(interval, searching);
  }
}
