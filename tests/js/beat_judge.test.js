import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BeatJudge, Client, TempoMap } from '../../lib/js/src/index.js';
import { vectors } from './support/vectors.js';

const nanoseconds = (seconds) => Math.round(seconds * 1e9);

function rowOf({ grade, error, tick, position, points, onBeat, repeated }) {
  return [grade, nanoseconds(error), tick, nanoseconds(position), points, onBeat, repeated];
}

function resultOf({ division: [numerator, denominator], rules, bpm, song, steps }) {
  const client = Client.offline(
    song ? { chart: { tempo: new TempoMap(bpm), notes: [{ time: song }] } } : { bpm },
  );
  const judge = new BeatJudge({ division: { numerator, denominator }, rules });
  const presses = [];
  let frame;
  const take = {
    run: (time) => judge.update((frame = client.poll(time))),
    press: (stamp) => presses.push(judge.press(frame, client.songTime(stamp))),
    restart: () => judge.restart(),
    send: (verb, ...args) => client.send(verb, args),
  };
  for (const [name, ...values] of steps) take[name](...values);
  const { maxCombo, ...score } = judge.score();
  return { presses: presses.map((one) => one && rowOf(one)), score: { ...score, max_combo: maxCombo } };
}

test('the vectors', () => {
  for (const vector of vectors('beat_judge')) assert.deepEqual(resultOf(vector), vector.result, vector.name);
});

test('a division may be a number', () => {
  const client = Client.offline({ bpm: 60 });
  client.poll(0);
  const press = new BeatJudge({ division: 1 / 3 }).press(client.poll(1000), client.songTime(1000));
  assert.deepEqual([press.tick, press.error], [3, 0]);
});

test('bad options and times are refused with their cause', () => {
  assert.throws(() => new BeatJudge({ division: 0 }), /at least 1\/192/);
  assert.throws(() => new BeatJudge(0.5), /takes options/);
  assert.throws(() => new BeatJudge({ rules: 'ddr' }), /no rule set is called 'ddr'/);
  assert.throws(() => new BeatJudge().press({ events: [] }, 1.5), /needs a song time/);
});
