// tests/vectors/README.md describes the cases.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { TactusError } from '../../lib/js/src/index.js';
import { heardBpm, placeAt } from '../../lib/js/src/timeline/timeline.js';
import { decodeTimeline } from '../../lib/js/src/wire/timeline_codec.js';
import { runCursor, runOffline } from './support/vector_runs.js';
import { vectors } from './support/vectors.js';

for (const vector of vectors('timelines')) {
  test(`timeline: ${vector.name}`, () => {
    const bytes = Buffer.from(vector.wire, 'hex');
    if (vector.refused) return assert.throws(() => decodeTimeline(bytes, 0n), TactusError);
    const origin = BigInt(vector.places[0][0]);
    const timeline = decodeTimeline(bytes, origin);
    const { epoch, revision, state, jump, previousRun, tempo } = timeline;
    assert.deepEqual([epoch, revision, state, jump, previousRun], vector.head);
    for (const [clock, pass, position, beats, bpm] of vector.places) {
      assert.deepEqual(placeAt(timeline, Number(BigInt(clock) - origin)), { pass, position });
      assert.ok(Math.abs(tempo.beatsAt(position) - beats) < 1e-9, `beats at ${position}`);
      assert.equal(heardBpm(timeline, position), bpm);
    }
    for (const row of vector.beats) {
      const { bar, beatInBar } = tempo.placeOf(row[0]);
      assert.deepEqual([row[0], tempo.positionOf(row[0]), bar, beatInBar], row);
    }
  });
}

for (const vector of vectors('cursor')) {
  test(`cursor: ${vector.name}`, () => {
    assert.deepEqual(
      runCursor(vector),
      vector.steps.map(({ events }) => ({ events })),
    );
  });
}

for (const vector of vectors('offline')) {
  test(`offline: ${vector.name}`, async () => {
    const expected = vector.steps.map(({ events, frame, replies = [] }) => ({ events, frame, replies }));
    assert.deepEqual(await runOffline(vector), expected);
  });
}
