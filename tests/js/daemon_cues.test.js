// A cue reaches a client in Node exactly once, from the real daemon.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { Client } from '../../lib/js/src/node.js';
import { Daemon, scratch, until } from './support/daemon.js';
import { relayTo } from './support/relay.js';

const numbered = (length) => Array.from({ length }, (_, i) => String(i));
const chartOf = (cues) => JSON.stringify({ cues: cues.map(([time, id]) => ({ time, id })) });
const everyFiftyMs = (count) => chartOf(numbered(count).map((id, i) => [i / 20, id]));

async function started(t, ...args) {
  const daemon = await Daemon.start(...args);
  t.after(() => daemon.stop());
  return daemon;
}

/** A client that polls as a game does, with its latest `frame`, the names of its `cues` and whether the song `ended`. */
function game(t, server) {
  const client = Client.connect({ server });
  const seen = { client, frame: client.poll(), cues: [], ended: false };
  const timer = setInterval(() => {
    seen.frame = client.poll();
    for (const { type, name } of seen.frame.events) {
      if (type === 'cue') seen.cues.push(name);
      seen.ended ||= type === 'end';
    }
  }, 10);
  t.after(() => (clearInterval(timer), client.close()));
  return seen;
}

const changes = {
  'pauses and resumes': [['pause'], ['play']],
  'changes the speed': [
    ['speed', 2],
    ['speed', 1.5],
  ],
};
for (const [name, [first, second]] of Object.entries(changes)) {
  test(`no cue is lost or repeated if a client is cut off for 2 s while the operator ${name}`, async (t) => {
    const daemon = await started(t, 'play', scratch().write('cues.json', everyFiftyMs(120)), '--paused');
    const relay = await relayTo(t, daemon);
    const seen = game(t, relay.server);
    await until(() => seen.frame.chart && seen.client.sync().lock === 'locked');
    await daemon.ctl('play');
    await until(() => seen.cues.length >= 10);
    relay.cut = true;
    await daemon.ctl(...first);
    await sleep(2000);
    await daemon.ctl(...second);
    relay.cut = false;
    await until(() => seen.ended && seen.frame.input.epoch >= 5);
    assert.deepEqual(seen.cues, numbered(120));
  });
}

test('a cue that a saved chart moves across the playhead comes once', async (t) => {
  const { write } = scratch();
  const chartWith = (...cues) => write('cues.json', chartOf([...cues, [1000, 'far']]));
  const daemon = await started(t, 'play', chartWith([0.1, 'given'], [900, 'owed']), '--paused');
  const seen = game(t, daemon.server);
  await until(() => seen.frame.chart);
  await daemon.ctl('play');
  await until(() => seen.frame.position > 0.5);
  await daemon.ctl('pause');
  const { position } = await daemon.status();
  chartWith([0.2, 'owed'], [position + 0.2, 'given'], [position + 0.4, 'added']);
  await until(() => seen.frame.chart?.cues.length === 4);
  await daemon.ctl('play');
  await until(() => seen.cues.includes('added'));
  assert.deepEqual(seen.cues, ['given', 'owed', 'added']);
});

test('a client that was waiting gets the cue at 0 s', async (t) => {
  const daemon = await started(t, 'serve');
  await daemon.stop();
  const seen = game(t, daemon.server);
  await daemon.restart('play', scratch().write('cues.json', everyFiftyMs(20)));
  await until(() => seen.cues.includes('19'));
  assert.deepEqual(seen.cues, numbered(20));
});

test('a burst of 2,000 live cues all come, in order', async (t) => {
  const daemon = await started(t, 'metronome');
  const [seen, desk] = [game(t, daemon.server), game(t, daemon.server)];
  await until(() => seen.client.sync().lock === 'locked');
  const ids = numbered(2000);
  for (let i = 0; i < ids.length; i += 200) {
    const replies = await Promise.all(ids.slice(i, i + 200).map((id) => desk.client.send('cue', [id])));
    assert.ok(replies.every(({ ok }) => ok));
  }
  await until(() => seen.cues.includes('1999'));
  assert.deepEqual(seen.cues, ids);
});
