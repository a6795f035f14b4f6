// What the vectors leave out: frames, and what only JavaScript can get wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Client, makeChart, TactusError, TempoMap } from '../../lib/js/src/node.js';

function started(options) {
  const client = Client.offline(options);
  client.poll(0);
  return client;
}

test('events are the same at 30 and 240 fps, and a division given as a number stays on the beat', () => {
  const eventsAt = (fps) => {
    const client = started({ bpm: 133, meter: '7/8', divisions: [{ name: 'triplet', beats: 1 / 3 }] });
    return Array.from({ length: 20 * fps }, (_, i) => client.poll(((i + 1) * 1000) / fps).events).flat();
  };
  const events = eventsAt(30);
  assert.deepEqual(eventsAt(240), events);
  const times = (wanted) => events.filter(wanted).map(({ due }) => due);
  assert.equal(times(({ type }) => type === 'beat').length, 88);
  assert.deepEqual(
    times(({ name, index }) => name && index % 3 === 0),
    times(({ type }) => type === 'beat'),
  );
});

test('a frame tells the place in the bar, and what is coming', () => {
  const notes = [3, 1, 2, 2.5].map((time) => ({ time }));
  const chart = {
    tempo: new TempoMap(120, '3/4'),
    notes,
    cues: [{ time: 2, end: 2.5, id: 'go', arguments: [1, 'a'] }],
  };
  const client = started({ chart, divisions: [{ name: 'half', beats: 0.5 }] });
  const frame = client.poll(1625);
  assert.deepEqual([frame.bar, frame.beatInBar, frame.beatPhase, frame.barPhase], [1, 0, 0.25, 0.25 / 3]);
  assert.deepEqual(
    [frame.onBeat, frame.onBar, frame.onDivision('half'), frame.onDivision('x')],
    [true, true, true, false],
  );
  assert.deepEqual(
    frame.upcomingNotes(0.875).map(({ time }) => time),
    [2, 2.5],
  );
  assert.deepEqual(frame.upcomingCues(Infinity), chart.cues);
  assert.deepEqual([frame.timeUntil(2), frame.beatsUntil(2)], [0.375, 0.75]);
  assert.deepEqual(client.songTime(1600), { position: 1.6, epoch: 1, pass: 0, playing: true, speed: 1 });

  const next = client.poll(1630);
  assert.deepEqual([next.onBeat, frame.position], [false, 1.625]);
  assert.equal(next.chart, frame.chart);
  assert.equal(next.tempo, chart.tempo);
});

test('a poll gives at most 4,096 events, and the next gives the rest', () => {
  const client = started({});
  assert.equal(client.poll(2_000_000).events.length, 4096);
  const { events, totalBeats } = client.poll(2_000_000);
  assert.deepEqual([events.length, totalBeats], [904, 4001]);
});

test('counters start afresh on request, or after a set time', () => {
  const client = started({ resetCountersAfter: 2 });
  const { elapsed, totalBeats } = client.poll(2750);
  assert.deepEqual([elapsed, totalBeats], [0.75, 2]);
  client.resetCounters();
  assert.equal(client.poll(3000).elapsed, 0.25);
});

test('a chart is sorted and filled in', () => {
  const chart = makeChart({
    notes: [
      { time: 2, end: 3, lane: 4 },
      { time: 1, kind: 'roll' },
    ],
    mines: [{ time: 1 }],
  });
  assert.deepEqual(
    chart.notes.map(({ kind }) => kind),
    ['tap', 'mine', 'hold'],
  );
  assert.deepEqual([chart.lanes, chart.hasTempo, chart.tempo.bpmAt(0)], [5, false, 120]);
  assert.deepEqual(makeChart(chart), chart);
});

test('bad input is refused with its cause', () => {
  const refusals = [
    [() => Client.offline({ bmp: 100 }), /no option 'bmp'/],
    [() => Client.offline({ bpm: '100' }), /BPM must be a number from 1 to 1000, not '100'/],
    [() => Client.offline({ meter: 3 }), /'3' is not a metre/],
    [() => Client.offline({ startDelay: -1 }), /start delay/],
    [() => Client.offline({ chart: 'song.json' }), /chart must be an object/],
    [() => Client.offline({ divisions: [{ name: 'a', beats: 0 }] }), /'a' needs a number of beats/],
    [() => Client.offline({ divisions: [{ name: 'a', beats: NaN }] }), /'a' needs a number of beats/],
    [() => Client.offline({ divisions: [{ name: 'a' }] }), /'a' needs a number of beats/],
    [() => Client.offline({ divisions: Array(2).fill({ name: 'a', beats: 1 }) }), /named twice/],
    [() => Client.connect('127.0.0.1:7440'), /options must be an object/],
    [() => Client.connect({ server: '127.0.0.1:99999' }), /is not a server/],
    [() => new Client(), /Client.connect or Client.offline/],
    [() => started({}).setOffsets({ audio: 120 }), /audio offset in seconds must be a number from -2 to 2/],
    [() => started({}).poll(Date.now()), /performance.now/],
    [() => started({}).songTime(undefined), /performance.now/],
    [() => makeChart({ notes: [{ time: 2, end: 1 }] }), /at 2 s ends before it starts/],
    [() => makeChart({ notes: [{ time: 1, lane: 256 }] }), /lane must be a whole number from 0 to 255/],
    [() => makeChart({ notes: [null] }), /notes must be a list/],
    [() => makeChart({ cues: [{ time: 0, id: 'é'.repeat(451) }] }), /more than 900 bytes/],
    [() => makeChart({ tempo: 120 }), /tempo must be a TempoMap/],
    [() => makeChart({ version: 2 }), /needs a later Tactus/],
    [() => new TempoMap({ tempos: [] }), /needs a BPM/],
  ];
  for (const [refused, cause] of refusals) {
    assert.throws(
      refused,
      (error) => error instanceof TactusError && cause.test(error.message),
      String(refused),
    );
  }
});

test('a bad command gets a reply, and never an exception', async () => {
  const client = started({});
  assert.match((await client.send('seek', 12)).text, /arguments must be a list/);
  assert.match((await client.seek(NaN)).text, /number or text, not 'NaN'/);
  assert.match((await client.play('later')).text, /'once', 'beat' or 'bar'/);
  client.close();
  assert.deepEqual(await client.pause(), { ok: false, text: 'the client is closed' });
});

const eventsOf = (frame, wanted) => frame.events.filter(({ type }) => type === wanted);

test('twice the tempo and back keeps the changes of a map with no notes on it', async () => {
  const tempos = [
    { at: 0, bpm: 100 },
    { at: 2, bpm: 110 },
  ];
  const tempo = new TempoMap({ firstBeat: 0.25, tempos, stops: [{ at: 1, length: 0.5 }] });
  const client = started({ chart: { tempo } });
  await client.setBpm(200);
  const doubled = client.poll(1).tempo;
  for (const beat of [0, 1, 2, 3]) assert.equal(doubled.positionAt(2 * beat), tempo.positionAt(beat));
  await client.setBpm(100);
  assert.equal(client.poll(2).tempo, tempo);
});

test('an offline clock keeps every live cue until a poll has given it', async () => {
  const client = started({ paused: true });
  for (let i = 0; i < 16_384; ++i) client.send('cue', [i]);
  assert.match((await client.send('cue', ['more'])).text, /too many cues/);
  const cues = [1, 2, 3, 4, 5].flatMap((time) => eventsOf(client.poll(time), 'cue'));
  assert.ok(cues.length === 16_384 && cues.every(({ name }, i) => name === String(i)));
  assert.equal((await client.send('cue', ['more'])).ok, true);
});
