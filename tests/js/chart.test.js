// Charts that a caller wrote, or `tactus chart --json` printed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { makeChart } from '../../lib/js/src/node.js';
import { root, tactus } from './support/daemon.js';
import { assertDetails, detailsFile } from './support/details.js';

test('a native chart keeps its details, also when it is made again', () => {
  const chart = makeChart(JSON.parse(readFileSync(detailsFile, 'utf8')));
  assertDetails(chart);
  assert.deepEqual(chart.warnings, ["the key 'mood' is unknown here, and ignored"]);
  assert.deepEqual(makeChart(chart), chart);
});

test('every key that tactus chart prints is known', async () => {
  const samples = ['song.bme', 'song.mid', 'song.osu', 'song.ssc', 'show.csv'];
  for (const file of [detailsFile, ...samples.map((name) => `${root}tests/import/samples/${name}`)]) {
    const { output } = await tactus('chart', file, '--json');
    assert.deepEqual(makeChart(JSON.parse(output)).warnings, [], file);
  }
});

test('an unknown key is named once, and the documented spelling wins over another', () => {
  const chart = makeChart({
    tempo: { firstBeat: 9, first_beat: 1, bpms: [{ quarter: 0, bpm: 120 }] },
    cues: [1, 2].map((time) => ({ time, id: 'go', args: [1] })),
  });
  assert.equal(chart.tempo.positionAt(0), 1);
  assert.deepEqual(
    chart.warnings.map((text) => /'(.*)'/.exec(text)[1]),
    ['args', 'firstBeat'],
  );
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`key${i}`, i]));
  assert.equal(makeChart(many).warnings.length, 25);
});

test('a detail that cannot be used is left out, with a warning that names it', () => {
  const bare = { notes: [{ time: 1 }], cues: [{ time: 2, id: 'go' }] };
  const ofChart = { level: {}, length: -1, preview: '0:30', scrolls: [{ time: 1 }], speeds: 2 };
  const ofNote = { velocity: 128, colour: 'red', big: 'yes', x: 5, sample: 0 };
  const sources = [
    ...Object.entries(ofChart).map(([key, value]) => [key, { [key]: value }]),
    ...Object.entries(ofNote).map(([key, value]) => [key, { notes: [{ time: 1, [key]: value }] }]),
    ['speeds', { speeds: [{ time: 1, factor: 1, ramp: -1 }] }],
    ['end', { cues: [{ time: 2, end: 1, id: 'go' }] }],
  ];
  for (const [key, source] of sources) {
    const chart = makeChart({ ...bare, ...source });
    assert.match(chart.warnings.join('\n'), new RegExp(`^.+, so '${key}' is ignored$`));
    assert.deepEqual({ ...chart, warnings: [] }, makeChart(bare));
  }
});
