import assert from 'node:assert/strict';
import { test } from 'node:test';

import { makeNote } from '../../lib/js/src/chart/chart.js';
import { chartDocument, ms } from './support/scripted_daemon.js';
import { World } from './support/world.js';

const ofType = (world, type) => world.events.filter((event) => event.type === type);

function assertUnbroken(beats) {
  assert.ok(beats.length > 0);
  beats.forEach((beat, i) => assert.equal(beat.index, beats[0].index + i));
}

/** The largest error of the last ten beats, in ms. */
function beatError(world) {
  const errors = ofType(world, 'beat').map(
    ({ due, index }) => due - (index * 500) / (1 + world.daemon.drift),
  );
  return Math.max(...errors.slice(-10).map(Math.abs));
}

const links = [
  { name: 'a cable', least: 0.1, jitter: 0.02, budget: 0.02 },
  { name: 'rough Wi-Fi', least: 2, jitter: 8, loss: 0.1, budget: 0.5 },
  { name: 'a clock in steps of 0.1 ms', least: 0.02, jitter: 0.01, resolution: 0.1, budget: 0.15 },
  { name: 'a clock in steps of 1 ms', least: 0.1, jitter: 0.05, resolution: 1, budget: 1 },
];
for (const { name, least, jitter, loss = 0, resolution = 1e-6, budget } of links) {
  test(`beats are within ${budget} ms with ${name}, and none is lost or doubled`, () => {
    const world = new World();
    world.daemon.drift = 80e-6;
    world.delay = () => (least - jitter * Math.log(world.random())) * ms;
    Object.assign(world, { loss, resolution: resolution * ms });
    for (let position = 0; world.now < 30_000 * ms; position = world.frame.position) {
      world.run(16);
      assert.ok(world.frame.position >= position, 'drawing ran backwards');
      if (world.now > 3000 * ms) assert.equal(world.lock, 'locked');
    }
    assertUnbroken(ofType(world, 'beat'));
    assert.ok(beatError(world) < budget, `${beatError(world)} ms`);
  });
}

test('time runs on while the daemon is quiet, and another daemon is one jump', () => {
  const world = new World();
  assert.equal(world.lock, 'connecting');
  world.run(2000);
  world.loss = 1;
  world.run(5100);
  assert.equal(world.lock, 'holding');
  assertUnbroken(ofType(world, 'beat'));
  assert.equal(world.frame.beat, 14);

  Object.assign(world.daemon, { boot: 2n, origin: 12345n });
  world.loss = 0;
  world.run(8000);
  assert.equal(world.lock, 'locked');
  assert.equal(world.session.sync(world.now).boot, '2');
  assert.equal(ofType(world, 'jump').length, 1);
  assert.ok(beatError(world) < 0.02);
});

test('a clock that steps, as after a sleep, is one jump', () => {
  const world = new World();
  world.run(3000);
  const { clock } = world.daemon;
  world.daemon.clock = (time) => clock.call(world.daemon, time + 3_600_000 * ms);
  world.run(3000);
  assert.equal(ofType(world, 'jump').length, 1);
  assert.ok(Math.abs(world.frame.position - 3606) < 0.05);
  assert.ok(ofType(world, 'beat').length < 14);
});

test('a tab that wakes once a minute gets every beat with its true time', () => {
  const world = new World();
  world.run(20_000);
  for (let minute = 0; minute < 3; ++minute) {
    world.freeze(60_000);
    world.run(1);
    assert.equal(world.lock, 'locked');
  }
  assertUnbroken(ofType(world, 'beat'));
  assert.equal(world.frame.beat, 400);
  assert.ok(beatError(world) < 0.2, `${beatError(world)} ms`);
});

test('live cues come once and in order through loss and reordering', () => {
  const world = new World();
  world.run(1000);
  world.loss = 0.3;
  world.delay = () => world.random() * 50 * ms;
  const ids = Array.from({ length: 50 }, (_, i) => `cue${i}`);
  for (const id of ids) {
    world.daemon.fire(id, world.now);
    world.run(30);
  }
  world.run(5000);
  assert.deepEqual(
    ofType(world, 'cue').map(({ name }) => name),
    ids,
  );
});

test('a chart arrives whole through loss and damaged chunks', () => {
  const world = new World();
  world.daemon.chart = chartDocument(20_000);
  world.loss = 0.2;
  world.damage = (bytes) => (bytes.length > 1000 && world.random() < 0.1 ? bytes.fill(7, 500, 501) : bytes);
  world.run(3000);
  const { title, notes } = world.frame.chart;
  assert.equal(title, 'Tëst');
  assert.equal(notes.length, 20_000);
  notes.forEach((note, i) => assert.deepEqual(note, makeNote(i / 100, null, i % 4, 'tap')));
});

test('datagrams that are cut short or run on are survived', () => {
  const world = new World();
  world.daemon.chart = chartDocument(2000);
  world.damage = (bytes) =>
    world.random() < 0.7
      ? bytes.subarray(0, world.random() * bytes.length)
      : Buffer.concat([bytes, Buffer.alloc(8, 9)]);
  world.run(10_000);
  assert.equal(world.frame.chart.notes.length, 2000);
  assertUnbroken(ofType(world, 'beat'));
});
