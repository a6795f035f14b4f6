// A session and its playhead, a scripted daemon and the network between them, in virtual time.
import { Playhead } from '../../../lib/js/src/client/playhead.js';
import { Session } from '../../../lib/js/src/client/session.js';
import { ms, ScriptedDaemon } from './scripted_daemon.js';

/** Repeatable numbers from 0 towards 1. */
export function seeded(seed) {
  let state = seed * 7919 + 104_729;
  return () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
}

export class World {
  now = 0;
  daemon = new ScriptedDaemon();
  playhead = new Playhead();
  events = [];
  frame;
  /** Of one datagram, in ns. */
  delay = () => 0.1 * ms;
  loss = 0;
  /** The step of the client's clock. */
  resolution = 1;
  /** Changes a datagram on its way to the client. */
  damage = (bytes) => bytes;
  /** False for a game that is busy with something else. */
  polls = true;
  #flights = [];
  #pollAt = -Infinity;

  constructor(seed = 1) {
    this.random = seeded(seed);
    const word = () => BigInt(Math.floor(this.random() * 2 ** 32));
    this.session = new Session({}, () => (word() << 32n) | word());
  }

  get local() {
    return Math.floor(this.now / this.resolution) * this.resolution;
  }

  get lock() {
    return this.session.sync(this.local).lock;
  }

  send(verb) {
    return this.session.send({ verb, arguments: [], at: 'once' }, this.local);
  }

  /** The client does nothing for this long, and then sees its timer before the datagrams that came. */
  freeze(milliseconds) {
    this.now += milliseconds * ms;
    this.#advance();
  }

  /** Polls 60 times a second. */
  run(milliseconds) {
    for (const end = this.now + milliseconds * ms; this.now < end;) {
      const landed = this.#flights.filter(({ time }) => time <= this.now);
      this.#flights = this.#flights.filter(({ time }) => time > this.now);
      for (const { land } of landed) land();
      this.#advance();
      if (this.now >= this.#pollAt) {
        this.#pollAt = this.now + 16 * ms;
        if (this.polls) this.#poll();
      }
      const timer = Math.max(this.session.nextWake(), this.now + ms);
      this.now = Math.max(this.now, Math.min(timer, this.#pollAt, ...this.#flights.map(({ time }) => time)));
    }
  }

  #poll() {
    this.frame = this.playhead.poll(this.session.view(), this.local / ms);
    this.session.forgetCues(this.playhead.lastCue);
    this.events.push(...this.frame.events);
  }

  #advance() {
    this.session.advance(this.local, (sent) =>
      this.#carry(() => {
        for (const answer of this.daemon.answer(sent, this.now)) {
          this.#carry(() => this.session.receive(this.damage(answer), this.local));
        }
      }),
    );
  }

  #carry(land) {
    if (this.random() >= this.loss) this.#flights.push({ time: this.now + Math.round(this.delay()), land });
  }
}
