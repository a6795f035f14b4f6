import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { test } from 'node:test';

import { parseServer } from '../../lib/js/src/links/link.js';
import { Writer } from '../../lib/js/src/wire/bytes.js';
import { decodeChart } from '../../lib/js/src/wire/chart_codec.js';
import { hashInSteps } from '../../lib/js/src/wire/hash.js';
import { hmacSha256 } from '../../lib/js/src/wire/hmac.js';
import { datagram, decodeMessage } from '../../lib/js/src/wire/messages.js';
import { atOnce } from '../../lib/js/src/wire/steps.js';
import { chartDocument } from './support/scripted_daemon.js';
import { seeded } from './support/world.js';

const random = seeded(1);
const noise = (length) => Uint8Array.from({ length }, () => random() * 256);

test("the HMAC is Node's, for keys and messages on each side of a block's end", () => {
  for (const keyLength of [1, 12, 63, 64, 65, 200]) {
    for (let length = 0; length < 140; ++length) {
      const [key, message] = [noise(keyLength), noise(length)];
      assert.deepEqual(
        Buffer.from(hmacSha256(key, message)),
        createHmac('sha256', key).update(message).digest(),
      );
    }
  }
});

test('the hash is that of the standard, however many steps it takes', () => {
  for (const bytes of [0, 1, 1024, 140_000].map(noise)) {
    const step = (hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
    assert.equal(atOnce(hashInSteps(bytes)), bytes.reduce(step, 0xcbf29ce484222325n));
  }
});

test('later fields and arguments are ignored, as are other versions and addresses', () => {
  const body = new Writer().u64(5n).u32(6).text('cue').u32(99).take();
  const fire = datagram('fire', body, noise(5));
  assert.deepEqual(decodeMessage(fire), {
    type: 'fire',
    boot: 5n,
    serial: 6,
    cue: new TextEncoder().encode('cue'),
  });
  assert.equal(decodeMessage(fire.fill(2, 27, 28)), null);
  assert.equal(decodeMessage(datagram('novelty', body)), null);
});

/** A document with each of the last fields. Every note has all of its details, and its one cue an end. */
function detailedDocument(notes) {
  const bareTail = 32;
  const out = new Writer().raw(chartDocument(notes, [[1, 'verse']]).slice(0, -bareTail));
  out.text('taiko').text('12').text('a.png').text('b.png').u8(1).u64(1n).u8(1).u64(2n);
  out.u32(1).u64(3n).f64(0.5).u32(1).u64(4n).f64(2).u64(5n).u32(1).text('kick.wav').u8(1);
  for (let i = 0; i < notes; ++i) out.u8(0x2f).u8(99).u32(0xfff4_0180).u8(0).u8(0);
  return out.u8(1).u8(1).u64(2_000_000n).take();
}

test("bytes after a chart's last field are ignored", () => {
  const { notes, cues } = atOnce(decodeChart(Uint8Array.of(...detailedDocument(1), 7, 7))).chart;
  assert.deepEqual([notes[0].x, notes[0].y, notes[0].colour, cues[0].end], [-12, 384, 'kat', 0.002]);
});

test('a large chart is read in many steps', () => {
  const stepsOf = (bytes) => [...decodeChart(bytes)].length;
  const plain = stepsOf(chartDocument(100_000));
  assert.ok(plain >= 20 && stepsOf(detailedDocument(100_000)) >= plain + 20);
});

test('a server is a host with or without a port', () => {
  assert.deepEqual(parseServer('stage.local'), { host: 'stage.local', port: 7440 });
  assert.deepEqual(parseServer(' 192.0.2.1:81 '), { host: '192.0.2.1', port: 81 });
  assert.deepEqual(parseServer('[::1]:9'), { host: '::1', port: 9 });
  assert.deepEqual(parseServer('::1'), { host: '::1', port: 7440 });
  for (const server of ['', 'a:0', 'a:65536', 'a:b', 'a/b', '[::1', 7440]) {
    assert.throws(() => parseServer(server), /is not a server, like 127.0.0.1:7440/);
  }
});
