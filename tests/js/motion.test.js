import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  Approach,
  Buoyancy,
  Client,
  Floater,
  Pulse,
  TactusError,
  TempoMap,
  makeChart,
} from '../../lib/js/src/index.js';
import { vectors } from './support/vectors.js';

const near = (value, expected) => assert.ok(Math.abs(value - expected) < 1e-5, `${value} is not ${expected}`);

const camelCase = (settings) =>
  Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      name.replace(/_(.)/g, (_, c) => c.toUpperCase()),
      value,
    ]),
  );

/** An offline clock that starts at time 0, and its frame at so many seconds. */
function game(options = {}) {
  const client = Client.offline(options);
  client.poll(0);
  return { client, at: (seconds) => client.poll(seconds * 1000) };
}

function valuesOf(row) {
  const frame = game().at(row.time);
  if (row.pulse) return [new Pulse(row.pulse).scale(frame)];
  if (row.approach) {
    const approach = new Approach(camelCase(row.approach));
    const progress = approach.progress(frame, row.note);
    const { x, y, scale } = approach.place(row.lane, progress);
    return [progress, x, y, scale];
  }
  const water = new Buoyancy(camelCase(row.buoyancy));
  const floater = new Floater(camelCase(row.floater));
  if (row.move) return [water.move(floater, frame, row.move), floater.speed];
  const { force, damping } = water.lift(floater, frame, row.lift);
  return [force, damping, floater.speed];
}

for (const row of vectors('motion')) {
  test(row.name, () => {
    if (row.refused) {
      assert.throws(
        () => valuesOf(row),
        (error) => error instanceof TactusError && error.message.includes(row.refused),
      );
    } else {
      valuesOf(row).forEach((value, i) => near(value, row.expect[i]));
    }
  });
}

test('a pulse and a floater are alike at 30 and 240 fps', () => {
  const film = (fps) => {
    const { at } = game({ bpm: 133 });
    const pulse = new Pulse();
    const water = new Buoyancy({ strength: 40, damping: 0.02, waveUnit: 'per_beat', stopAtSurface: true });
    const floater = new Floater({ height: 3 });
    const values = Array.from({ length: 6 * fps }, (_, i) => {
      const frame = at((i + 1) / fps);
      return { scale: pulse.scale(frame), height: water.move(floater, frame, 1 / fps) };
    });
    return values.filter((_, i) => (i + 1) % (fps / 30) === 0);
  };
  const fast = film(240);
  film(30).forEach(({ scale, height }, i) => {
    near(scale, fast[i].scale);
    assert.ok(Math.abs(height - fast[i].height) < 0.02);
  });
});

test('a pulse follows pauses, seeks and the practice speed', () => {
  const { client, at } = game();
  const pulse = new Pulse();
  near(pulse.scale(at(60.05)), 1.2);
  client.send('pause');
  near(pulse.scale(at(60.06)), 1);
  client.send('speed', [0.5]);
  client.send('seek', [1]);
  client.send('play');
  near(pulse.scale(at(60.16)), 1.1);
});

test('a pulse passes over a warped beat, and waits for a delayed one', () => {
  const tempo = new TempoMap({
    tempos: [{ at: 0, bpm: 60 }],
    warps: [{ from: 0.5, to: 1.5 }],
    stops: [{ at: 3, length: 1, delay: true }],
  });
  const { at } = game({ chart: makeChart({ tempo, notes: [{ time: 60, lane: 0 }] }) });
  const pulse = new Pulse();
  [
    [0.55, 1],
    [1.05, 1.2],
    [2.05, 1],
    [3.05, 1.2],
  ].forEach(([time, scale]) => near(pulse.scale(at(time)), scale));
});

test('a result can go in an object of the caller', () => {
  const into = {};
  assert.equal(new Approach().place(4, 1, into), into);
  assert.equal(new Buoyancy({ damping: 0 }).lift(new Floater({ height: -1 }), game().at(0), 0, into), into);
  assert.deepEqual(into, { x: 0.5, y: 1, scale: 1, force: 10, damping: 0 });
});

test('mistakes that only JavaScript allows are refused by name', () => {
  const frame = game().at(0);
  assert.throws(() => new Pulse({ scale: 2 }), /scale.*on, division, peak/);
  assert.throws(() => new Pulse({ peak: '2' }).scale(frame), /peak/);
  assert.throws(() => new Pulse({ on: 'Beat' }).scale(frame), /a beat, a bar or a division/);
  assert.throws(() => new Approach({ layout: 'side' }).place(0, 0), /side_scrolling/);
  assert.throws(() => new Buoyancy({ waveUnit: 'beats' }).move(new Floater(), frame, 0), /per_beat/);
  assert.throws(() => new Buoyancy().move(new Floater(), frame), /step/);
});
