// A client's commands, in virtual time.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ms } from './support/scripted_daemon.js';
import { World } from './support/world.js';

const verbsOf = (world) => world.daemon.obeyed.map(({ verb }) => verb);

test('commands take effect once and in order over a lossy link', async () => {
  const world = new World();
  world.loss = 0.3;
  world.delay = () => world.random() * 30 * ms;
  const verbs = Array.from({ length: 100 }, (_, i) => `vërb${i}`);
  const replies = verbs.map((verb) => world.send(verb));
  world.run(20_000);
  assert.deepEqual(verbsOf(world), verbs);
  assert.deepEqual(
    await Promise.all(replies),
    verbs.map((text) => ({ ok: true, text })),
  );
});

test('a game that blocks for 10 s after a command still gets its reply', async () => {
  const world = new World();
  world.run(1000);
  const reply = world.send('load');
  world.freeze(0);
  world.freeze(10_000);
  world.run(100);
  assert.deepEqual(await reply, { ok: true, text: 'load' });
});

test('stop and mute do not wait behind a load or a save, however many commands follow', async () => {
  const world = new World();
  world.daemon.slow = ['load', 'save'];
  const answered = [];
  const verbs = ['load', 'save', 'stop', 'mute', ...Array(100).fill('status')];
  for (const verb of verbs) world.send(verb).then(({ ok }) => ok && answered.push(verb));
  world.run(60_000);
  await null;
  assert.deepEqual(answered, verbs.slice(2));

  world.daemon.finish();
  world.run(1000);
  await null;
  assert.deepEqual(answered.slice(-2), ['load', 'save']);
  assert.deepEqual(verbsOf(world), verbs);
});

test('taps keep their times over a round trip of 300 ms, while the status is polled', () => {
  const world = new World();
  world.delay = () => 150 * ms;
  world.run(5000);
  const beat = 60_000 / 128;
  const tapped = [];
  for (let poll = 0; poll < 32 * 6; ++poll) {
    if (poll % 6 === 0) tapped.push((world.send('tap'), world.now));
    world.send('status');
    world.run(beat / 6);
  }
  world.run(1000);
  const taps = world.daemon.obeyed.filter(({ verb }) => verb === 'tap');
  assert.equal(taps.length, 32);
  taps.forEach(({ given, taken }, i) => {
    assert.ok(Math.abs(given - tapped[i]) < ms, `tap ${i} was given ${(given - tapped[i]) / ms} ms off`);
    assert.equal(taken - tapped[i], 150 * ms, `tap ${i} waited to be sent`);
  });
});
