// A cue reaches a client exactly once, in virtual time.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { makeChart } from '../../lib/js/src/index.js';
import { gridOf } from '../../lib/js/src/time/tempo_map.js';
import { EventCursor } from '../../lib/js/src/timeline/event_cursor.js';
import { chartDocument, ms } from './support/scripted_daemon.js';
import { World } from './support/world.js';

const cuesOf = (world) => world.events.filter(({ type }) => type === 'cue').map(({ name }) => name);
const numbered = (length) => Array.from({ length }, (_, i) => String(i));
const everyFiftyMs = numbered(200).map((id, i) => [i * 50, id]);

/** A client that has been looking for its daemon for a second when that starts. */
function waitingClient(cues, seed) {
  const world = new World(seed);
  world.daemon.chart = chartDocument(0, cues);
  Object.assign(world, { now: -1000 * ms, loss: 1 });
  world.run(1000);
  world.loss = 0;
  return world;
}

/** Each is the speed from so many ms into the outage, and 0 is a pause. */
const changes = {
  'pauses and resumes': { 100: 0, 1900: 1 },
  'pauses, and resumes only later': { 100: 0, 3000: 1 },
  'speeds up': { 100: 2 },
  'slows down': { 100: 0.5 },
  'changes the speed again and again': { 100: 2, 400: 0.5, 700: 0, 1000: 1.5, 1300: 1 },
};
for (const [name, speeds] of Object.entries(changes)) {
  test(`no cue is lost or repeated if a client is cut off for 2 s while the operator ${name}`, () => {
    for (let seed = 1; seed <= 5; ++seed) {
      const world = waitingClient(everyFiftyMs, seed);
      world.delay = () => (1 + world.random() * 20) * ms;
      world.run(2000);
      for (let passed = 0; passed < 4000; passed += 100) {
        world.loss = passed < 2000 ? 1 : 0.2;
        if (passed in speeds) world.daemon.change(world.now, speeds[passed]);
        world.run(100);
      }
      world.run(16_000);
      assert.deepEqual(cuesOf(world), numbered(200), `seed ${seed}`);
    }
  });
}

test('a cursor that ran passes ahead in a loop still gives the cues after it, in the pass that left it', () => {
  const chart = makeChart({
    cues: [
      { time: 0.5, id: 'inside' },
      { time: 1.5, id: 'after' },
    ],
  });
  const shared = { state: 'playing', rate: 1, speed: 1, end: null, leg: 1, divisions: [] };
  const documents = { chart, tempo: gridOf(chart.tempo) };
  const loop = { begin: 0, end: 1000 * ms };
  const looping = { ...shared, ...documents, epoch: 1, since: 0, start: 0, loop, firstPass: 0 };
  const left = { since: 1200 * ms, previousRun: 1200 * ms, start: 200 * ms, firstPass: 1 };
  const leaving = { ...looping, ...left, epoch: 2, loop: null };

  const cursor = new EventCursor();
  const given = [];
  for (const [now, ...history] of [
    [0, looping],
    [3600, looping],
    [3700, looping, leaving],
  ]) {
    for (let event; (event = cursor.next(history, now * ms));)
      if (event.type === 'cue') given.push(event.name);
  }
  assert.deepEqual(given, ['inside', 'inside', 'inside', 'inside', 'after']);
});

test('a cue that a saved chart moves across the playhead comes once', () => {
  const world = waitingClient([
    [1000, 'given'],
    [4000, 'owed'],
    [5000, 'last'],
  ]);
  world.run(3000);
  assert.deepEqual(cuesOf(world), ['given']);
  world.daemon.change(world.now);
  const saved = [
    [500, 'added too late'],
    [2000, 'owed'],
    [4500, 'given'],
    [4800, 'added'],
    [5000, 'last'],
  ];
  world.daemon.chart = chartDocument(0, saved, [3, 1, 0, 4, 2]);
  // The client learns of it before the old place of the cue that is owed.
  world.run(3000);
  assert.deepEqual(cuesOf(world), ['given', 'owed', 'added', 'last']);
});

test('a client that was waiting gets the cue at 0 s, and one that joins later does not', () => {
  const waiting = waitingClient(everyFiftyMs);
  waiting.delay = () => 30 * ms;
  waiting.run(11_000);
  assert.deepEqual(cuesOf(waiting), numbered(200));

  const late = new World();
  late.daemon.chart = chartDocument(0, everyFiftyMs);
  late.now = 1010 * ms;
  late.run(10_000);
  assert.deepEqual(cuesOf(late), numbered(200).slice(21));
});

test('beats go on while cues wait for their chart', () => {
  const world = waitingClient(everyFiftyMs);
  world.damage = (bytes) => (bytes.length > 1000 ? bytes.subarray(0, 10) : bytes);
  world.run(2200);
  assert.deepEqual([cuesOf(world), world.frame.totalBeats], [[], 5]);
  world.damage = (bytes) => bytes;
  world.run(9000);
  assert.deepEqual(cuesOf(world), numbered(200));
});

test('2,000 live cues in a second all come, in order', () => {
  const world = new World();
  world.run(1000);
  world.loss = 0.05;
  for (let i = 0; i < 2000; ++i) {
    world.daemon.fire(String(i), world.now);
    if (i % 20 === 19) world.run(10);
  }
  world.run(60_000);
  assert.deepEqual(cuesOf(world), numbered(2000));
});

test('a game that does not poll acknowledges only the live cues that it has room for, and loses none', () => {
  const world = new World();
  world.run(1000);
  world.polls = false;
  for (const id of numbered(6000)) world.daemon.fire(id, world.now);
  world.run(3000);
  assert.equal(world.daemon.nextCue, 4097);
  world.polls = true;
  world.run(3000);
  assert.deepEqual(cuesOf(world), numbered(6000));
});
