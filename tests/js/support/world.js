// A session and its playhead, a scripted daemon and the network between them, in virtual time.
import { Playhead } from '../../../lib/js/src/client/playhead.js';
import { Session } from '../../../lib/js/src/client/session.js';
import { Writer } from '../../../lib/js/src/wire/bytes.js';
import { hashOf } from '../../../lib/js/src/wire/hash.js';
import { datagram, openDatagram } from '../../../lib/js/src/wire/messages.js';

export const ms = 1e6;

/** Repeatable numbers from 0 towards 1. */
export function seeded(seed) {
  let state = seed * 7919 + 104_729;
  return () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
}

/** 120 BPM in 4/4. */
function withSteadyMap(out) {
  out.u32(1).u64(0n).f64(0).f64(120).u8(0);
  return out.u32(1).u64(0n).u64(0n).f64(0).u32(4).u32(4).f64(4);
}

/** A chart with a tap every 10 ms. */
export function chartDocument(notes) {
  const out = withSteadyMap(new Writer().text('Tëst').text('').text('').text('').u32(0).u8(1));
  out.u32(4).u32(notes);
  for (let i = 0; i < notes; ++i)
    out
      .u64(BigInt(i * 10 * ms))
      .u8(i % 4)
      .u8(0);
  return out.u32(0).u8(0).u8(0).take();
}

/** Plays from position 0 at the world's time 0. Its clock is far past what a Number holds. */
class ScriptedDaemon {
  boot = 1n;
  connection = 1n;
  origin = 2n ** 59n + 1n;
  drift = 0;
  chart = null;
  cues = [];
  /** The verbs that took effect. */
  obeyed = [];
  #counter = 0;
  #chartHash;

  clock(time) {
    return this.origin + BigInt(Math.round(time * (1 + this.drift)));
  }

  fire(id, time) {
    const cue = new Writer().u64(this.clock(time)).text(id).u32(0).take();
    this.cues.push(
      datagram(
        'fire',
        new Writer()
          .u64(this.boot)
          .u32(this.cues.length + 1)
          .bytes(cue)
          .take(),
      ),
    );
  }

  answer(bytes, time) {
    const { address, body } = openDatagram(bytes);
    if (address === '/tactus/ping') return this.#ping(body, this.clock(time));
    if (address === '/tactus/fetch') return this.#fetch(body);
    return address === '/tactus/command' ? this.#command(body) : [];
  }

  #ping(body, clock) {
    const [, nonce, , boot] = [body.u64(), body.u64(), body.u64(), body.u64()];
    const [revision, nextCue] = [body.u32(), body.u32()];
    const pong = new Writer().u64(this.boot).u64(nonce).u64(clock).u64(clock).u64(0n).u64(this.connection);
    const lacking = boot === this.boot && revision > 0 ? this.cues.slice(nextCue - 1) : [this.#timeline()];
    return [datagram('pong', pong.u32(1).u32(1000).take()), ...lacking];
  }

  #timeline() {
    const line = new Writer().u32(1).u32(1).u8(2).u8(1).u64(this.origin).u64(0n).f64(1).f64(1);
    this.#chartHash ??= this.chart ? hashOf(this.chart) : 0n;
    line.raw(new Uint8Array(40)).u64(this.#chartHash).u64(0n);
    return datagram('timeline', new Writer().u64(this.boot).u32(0).bytes(withSteadyMap(line).take()).take());
  }

  #fetch(body) {
    const [, hash] = [body.u64(), body.u64()];
    return body
      .list(4, () => body.u32())
      .filter((index) => index * 1024 < this.chart.length)
      .map((index) => {
        const bytes = this.chart.subarray(index * 1024, index * 1024 + 1024);
        const chunk = new Writer().u64(hash).u32(this.chart.length).u32(index).u64(hashOf(bytes));
        return datagram('chunk', chunk.bytes(bytes).take());
      });
  }

  #command(body) {
    const [boot, connection, counter] = [body.u64(), body.u64(), body.u32(), body.u32(), body.u8()];
    if (boot !== this.boot || connection !== this.connection || counter < this.#counter) return [];
    if (counter > this.#counter) this.obeyed.push(body.text());
    this.#counter = counter;
    // The verb comes back a byte to a part.
    return [...Buffer.from(this.obeyed.at(-1))].map((byte, part, all) => {
      const reply = new Writer().u64(connection).u32(counter).u8(0).u8(part).u8(all.length);
      return datagram('reply', reply.u32(1).u8(byte).take());
    });
  }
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
  #flights = [];
  #pollAt = 0;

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
        this.frame = this.playhead.poll(this.session.view(), this.local / ms);
        this.events.push(...this.frame.events);
      }
      const timer = Math.max(this.session.nextWake(), this.now + ms);
      this.now = Math.max(this.now, Math.min(timer, this.#pollAt, ...this.#flights.map(({ time }) => time)));
    }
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
