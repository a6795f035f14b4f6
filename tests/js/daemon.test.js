// The client in Node, against the real daemon.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Client, Judge, makeChart, TactusError } from '../../lib/js/src/node.js';
import { verbs } from '../../lib/js/src/verbs/table.js';
import { usageOf } from '../../lib/js/src/verbs/verbs.js';
import { Daemon, program, root, scratch, start, tactus, until } from './support/daemon.js';
import { assertDetails, detailsFile } from './support/details.js';

/** A daemon and a client that is in sync with it. `follow` polls until a frame meets a condition. */
async function connected(t, args, options = {}) {
  const daemon = await Daemon.start(...args);
  const client = Client.connect({ server: daemon.server, ...options });
  t.after(() => (client.close(), daemon.stop()));
  const events = [];
  const follow = (condition) =>
    until(() => {
      const frame = client.poll();
      events.push(...frame.events);
      return condition(frame) && frame;
    }, String(condition));
  await follow(() => client.sync().lock === 'locked');
  return { daemon, client, events, follow };
}

test('beats are those of tactus watch, at its times', async (t) => {
  const args = ['metronome', '--bpm', 400, '--meter', '7/8', '--division', 'pair=2'];
  const divisions = [{ name: 'own', beats: 0.5 }];
  const { daemon, client, events, follow } = await connected(t, args, { divisions });
  const watch = start(program, ['watch', '--server', daemon.server, '--json']);
  t.after(() => watch.child.kill());
  const watched = () =>
    watch.output
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  await follow(() => watched().filter(({ type }) => type === 'beat').length >= 30);
  const theirs = watched()
    .filter(({ type }) => type === 'beat')
    .slice(-15);
  await follow((frame) => frame.beat > theirs.at(-1).index);

  // Both of Node's clocks are CLOCK_MONOTONIC. An interruption only makes this difference larger.
  const differences = Array.from(
    { length: 50 },
    () => -performance.now() + Number(process.hrtime.bigint()) / 1e6,
  );
  const origin = Math.min(...differences);
  for (const beat of theirs) {
    const mine = events.find(({ type, index }) => type === 'beat' && index === beat.index);
    assert.deepEqual([mine.bar, mine.beatInBar], [beat.bar, beat.beat_in_bar]);
    assert.ok(Math.abs(mine.position - beat.position) < 1e-6);
    // The benchmark measures how close. This bound holds on a busy machine.
    const error = mine.due + origin - beat.due_ns / 1e6;
    assert.ok(Math.abs(error) < 10 + client.sync().roundTrip * 1000, `${error} ms`);
  }
  assert.ok(['pair', 'own'].every((name) => events.some((event) => event.name === name)));
});

test('the chart that arrives is the one that tactus chart prints', async (t) => {
  const { client, follow } = await connected(t, ['serve', '--paused']);
  const notes = Array.from({ length: 100_000 }, (_, i) => ({ time: i / 50, lane: i % 7, velocity: i % 128 }));
  const bpms = Array.from({ length: 5000 }, (_, i) => ({ quarter: i, bpm: 100 + (i % 37) }));
  const large = scratch().write('large.json', JSON.stringify({ title: '<曲>', tempo: { bpms }, notes }));
  const { output } = await tactus('chart', `${root}tests/import/samples/song.ssc`, '--json');
  const small = scratch().write('small.json', JSON.stringify({ ...JSON.parse(output), audio: null }));
  for (const file of [large, small]) {
    const { tempo, ...expected } = makeChart(JSON.parse((await tactus('chart', file, '--json')).output));
    assert.equal((await client.load(file)).ok, true);
    const frame = await follow(({ chart }) => chart?.title === expected.title);
    assert.deepEqual({ ...frame.chart, tempo }, { ...expected, tempo });
    assert.equal(frame.tempo, frame.chart.tempo);
    for (let beat = -4; beat < 6000; beat += 0.5) {
      assert.ok(Math.abs(frame.tempo.positionAt(beat) - tempo.positionAt(beat)) < 2e-9, `beat ${beat}`);
    }
  }
});

test("a chart's details arrive, and a cue's event has its end", async (t) => {
  const { client, events, follow } = await connected(t, ['play', detailsFile, '--paused']);
  const frame = await follow(({ chart }) => chart);
  assertDetails(frame.chart);
  assert.equal(frame.upcomingCues(1)[0].end, 4.5);
  await client.play();
  await follow(() => events.some(({ name }) => name === 'flash'));
  assert.deepEqual(
    events.filter(({ end }) => end !== null).map(({ name, end }) => [name, end]),
    [['verse', 4.5]],
  );
});

test("the daemon lists a file's difficulties, and loads one by its name", async (t) => {
  const { client, follow } = await connected(t, ['serve', '--paused']);
  const file = `${root}tests/bindings/charts/three.sm`;
  const names = await client.listDifficulties(file);
  assert.deepEqual(names, ['dance-single:Easy', 'dance-single:Hard', 'pump-single:Hard']);
  assert.equal((await client.send('load', [file, `difficulty=${names[2]}`])).ok, true);
  assert.equal((await follow(({ chart }) => chart)).chart.lanes, 5);
  await assert.rejects(
    client.listDifficulties(`${file}.missing.sm`),
    (error) => error instanceof TactusError && error.message.includes('missing.sm'),
  );
  await assert.rejects(
    Client.offline().listDifficulties(file),
    /offline clock has no command 'difficulties'/,
  );
});

test('commands change the daemon, and live cues come with their arguments', async (t) => {
  const { daemon, client, events, follow } = await connected(t, ['metronome']);
  const replies = await Promise.all([client.setBpm(150.5), client.pause(), client.seek(12)]);
  assert.ok(replies.every(({ ok }) => ok));
  await follow(({ state, position, bpm }) => state === 'paused' && position === 12 && bpm === 150.5);
  assert.equal(JSON.parse((await client.send('status')).text).position, 12);
  assert.match((await client.setBpm(-1)).text, /from 1 to 1000/);
  assert.match((await client.send('cue', ['x'.repeat(2000)])).text, /more than 1100 bytes/);

  await client.send('cue', ['strobe', -3, 0.5, 'grün']);
  await daemon.ctl('cue', 'last');
  await follow(() => events.some(({ name }) => name === 'last'));
  assert.deepEqual(
    events.filter(({ type }) => type === 'cue').map((cue) => [cue.name, cue.index, ...cue.arguments]),
    [
      ['strobe', -1, -3, 0.5, 'grün'],
      ['last', -1],
    ],
  );
});

test("the offline clock's verbs are those that the daemon's table marks as offline", async (t) => {
  const { client } = await connected(t, ['metronome']);
  const table = JSON.parse((await client.send('verbs')).text).verbs;
  assert.deepEqual(
    verbs.map((verb) => [usageOf(verb), verb.waits]),
    table.filter(({ offline }) => offline).map(({ usage, waits }) => [usage, waits]),
  );
});

test('a command that is sent just before closing takes effect', async (t) => {
  const { daemon, client } = await connected(t, ['metronome']);
  client.pause();
  client.close();
  assert.equal(client.sync().lock, 'holding');
  await until(async () => (await daemon.status()).state === 'paused');
  const status = await daemon.status();
  assert.equal(status.clients, 1, 'only ctl itself is left');
});

test('the client follows a daemon that starts again, also by a host name', async (t) => {
  const { daemon, client, events, follow } = await connected(t, ['metronome', '--bpm', 100]);
  const { boot } = client.sync();
  await daemon.stop('SIGKILL');
  const named = Client.connect({ server: `localhost:${daemon.port}` });
  t.after(() => named.close());
  await follow(() => client.sync().lock === 'holding');
  assert.equal(named.sync().lock, 'connecting');

  await daemon.restart('metronome', '--bpm', 140);
  await follow(({ bpm, onBeat }) => bpm === 140 && onBeat && named.poll().bpm === 140);
  assert.notEqual(client.sync().boot, boot);
  assert.ok(events.some(({ type }) => type === 'jump'));
  assert.equal((await client.pause()).ok, true);
});

test('a hit is judged at its own timestamp, however late it is handed in', async (t) => {
  const chart = {
    notes: [
      { time: 0.5, lane: 1 },
      { time: 600, lane: 0 },
    ],
    cues: [{ time: 0.5, id: 'now' }],
  };
  const file = scratch().write('chart.json', JSON.stringify(chart));
  const { client, follow } = await connected(t, ['play', file, '--paused']);
  const judge = new Judge();
  judge.update(await follow((frame) => frame.chart));
  await client.play();
  let judgement;
  await follow((frame) => {
    const cue = frame.events.find(({ type }) => type === 'cue');
    if (cue) judge.press(1, client.songTime(cue.due + 12));
    judgement = judge.update(frame).at(-1);
    return cue;
  });
  assert.equal(judgement.outcome, 'hit');
  assert.ok(Math.abs(judgement.error - 0.012) < 1e-4, `${judgement.error} s`);
});

test('a game leads a daemon with its own position', async (t) => {
  const { client, follow } = await connected(t, ['follow', 'position', '--bpm', 90]);
  const began = performance.now();
  let answer;
  const frame = await follow(({ state, position }) => {
    answer = client.follow({ position: 30 + (performance.now() - began) / 1000, speed: 1 });
    return state === 'playing' && position > 30.5;
  });
  assert.deepEqual([frame.bpm, answer], [90, { ok: true, text: '' }]);
});

test('one waiting command is cancelled by its promise', async (t) => {
  const { daemon, client } = await connected(t, ['metronome', '--bpm', 1]);
  const [first, second] = [client.send('cue', ['a'], 'bar'), client.send('cue', ['b'], 'bar')];
  await second;
  assert.ok((await client.cancel(first)).ok);
  assert.deepEqual(
    (await daemon.status()).waiting.map(({ command }) => command),
    ['cue b'],
  );
});
