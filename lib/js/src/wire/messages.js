// The datagrams of docs/protocol.md: those that a client writes, and those that it reads.
import { fromUtf8, toUtf8 } from '../text.js';
import { expect, Reader, unlessMalformed, Writer } from './bytes.js';
import { hmacSha256 } from './hmac.js';

const version = 1;
const largestDatagram = 1200;
/** A client's commands may run this far ahead of the oldest that the daemon has not been heard to take. */
export const commandWindow = 32;

/** @typedef {{boot: bigint, revision: number, nextCue: number}} Holdings */
/**
 * @typedef {{token: bigint, nonce: bigint, cookie: bigint, holdings: Holdings, wantsTimeline: boolean,
 *   roundTripUs: number, uncertaintyUs: number, ageMs: number}} Ping
 * @typedef {{boot: bigint, connection: bigint, counter: number, command: Uint8Array}} Request
 * @typedef {{document: bigint, chunks: number[]}} Fetch
 * @typedef {{type: 'pong', boot: bigint, nonce: bigint, received: bigint, sent: bigint, cookie: bigint,
 *   connection: bigint, nextCue: number, paceMs: number, oldestEpoch: number, owedFrom: bigint}} Pong
 * @typedef {{type: 'timeline', boot: bigint, prior: number, timeline: Uint8Array}} TimelineUpdate
 * @typedef {{type: 'fire', boot: bigint, serial: number, cue: Uint8Array}} Fire
 * @typedef {{type: 'chunk', document: bigint, size: number, index: number, hash: bigint, bytes: Uint8Array}} Chunk
 * @typedef {{type: 'reply', connection: bigint, counter: number, outcome: string, part: number, parts: number,
 *   text: Uint8Array}} Answer
 * @typedef {Pong | TimelineUpdate | Fire | Chunk | Answer} Message
 */

/** @type {(name: string, ...blobs: Uint8Array[]) => Uint8Array} */
export function datagram(name, ...blobs) {
  const out = new Writer();
  for (const text of [`/tactus/${name}`, `,i${'b'.repeat(blobs.length)}`]) out.raw(toUtf8(text)).u8(0).pad();
  out.u32(version);
  for (const blob of blobs) out.bytes(blob).pad();
  return out.take();
}

/** @type {(out: Writer, holdings: Holdings) => Writer} */
const withHoldings = (out, { boot, revision, nextCue }) => out.u64(boot).u32(revision).u32(nextCue);

/** @param {Ping} ping */
export function encodePing(ping) {
  const body = withHoldings(new Writer().u64(ping.token).u64(ping.nonce).u64(ping.cookie), ping.holdings);
  body.u8(Number(ping.wantsTimeline)).u32(ping.roundTripUs).u32(ping.uncertaintyUs).u32(ping.ageMs);
  // A stranger gets no reply larger than its request, so a ping leaves room for the pong.
  return datagram('ping', body.take(), new Uint8Array(32));
}

/** @type {(token: bigint, holdings: Holdings) => Uint8Array} */
export const encodeAck = (token, holdings) =>
  datagram('ack', withHoldings(new Writer().u64(token), holdings).take());

/** @param {bigint} token */
export const encodeBye = (token) => datagram('bye', new Writer().u64(token).take());

/** @type {(token: bigint, fetch: Fetch) => Uint8Array} */
export function encodeFetch(token, { document, chunks }) {
  const body = new Writer().u64(token).u64(document).u32(chunks.length);
  for (const chunk of chunks) body.u32(chunk);
  return datagram('fetch', body.take());
}

/** @type {(request: Request, key: string) => Uint8Array} */
export function encodeRequest({ boot, connection, counter, command }, key) {
  const body = new Writer().u64(boot).u64(connection).u32(counter).bytes(command);
  return datagram(
    'command',
    body.raw(key ? hmacSha256(toUtf8(key), body.take()) : new Uint8Array(32)).take(),
  );
}

/** @type {(address: string, body: Reader) => Message | null} */
function readBody(address, body) {
  switch (address) {
    case '/tactus/pong': {
      const times = {
        boot: body.u64(),
        nonce: body.u64(),
        received: body.clockTime(),
        sent: body.clockTime(),
      };
      const lease = { cookie: body.u64(), connection: body.u64(), nextCue: body.u32(), paceMs: body.u32() };
      return { type: 'pong', ...times, ...lease, oldestEpoch: body.u32(), owedFrom: body.clockTime() };
    }
    case '/tactus/timeline':
      return { type: 'timeline', boot: body.u64(), prior: body.u32(), timeline: body.bytes() };
    case '/tactus/fire':
      return { type: 'fire', boot: body.u64(), serial: body.u32(), cue: body.bytes() };
    case '/tactus/chunk': {
      const place = { document: body.u64(), size: body.u32(), index: body.u32() };
      return { type: 'chunk', ...place, hash: body.u64(), bytes: body.bytes() };
    }
    case '/tactus/reply': {
      const head = {
        connection: body.u64(),
        counter: body.u32(),
        outcome: body.choice(['done', 'failed', 'working']),
      };
      return { type: 'reply', ...head, part: body.u8(), parts: body.u8(), text: body.bytes() };
    }
    default:
      return null;
  }
}

/**
 * The address and body of a datagram in this version of the protocol.
 * @param {Uint8Array} bytes
 */
export function openDatagram(bytes) {
  expect(bytes.length <= largestDatagram);
  const osc = new Reader(bytes);
  const oscText = () => {
    const length = bytes.indexOf(0, osc.offset) - osc.offset;
    expect(length >= 0);
    return fromUtf8(osc.raw((length + 4) & ~3).subarray(0, length));
  };
  const address = oscText();
  expect(oscText().startsWith(',ib') && osc.i32() === version);
  return { address, body: new Reader(osc.bytes()) };
}

/**
 * Null for anything that a client should ignore.
 * @param {Uint8Array} bytes
 */
export function decodeMessage(bytes) {
  return unlessMalformed(() => {
    const { address, body } = openDatagram(bytes);
    return readBody(address, body);
  });
}
