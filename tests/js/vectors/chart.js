import assert from 'node:assert/strict';

import { makeChart, TactusError } from '../../../lib/js/src/index.js';
import { fromSeconds } from '../../../lib/js/src/time/units.js';
import { decodeChart } from '../../../lib/js/src/wire/chart_codec.js';
import { atOnce } from '../../../lib/js/src/wire/steps.js';
import { expectIn, fromHex, readWhenDamaged } from './values.js';

const time = (seconds) => (seconds === null ? null : fromSeconds(seconds));
const decode = (bytes) => atOnce(decodeChart(bytes)).chart;

const noteRow = (note) => [
  time(note.time),
  time(note.end),
  note.lane,
  note.kind,
  note.velocity ?? 0,
  note.colour ?? '',
  note.big,
  note.x === null ? null : [note.x, note.y],
  note.sample,
];

/** What is empty is left out. */
function contentsOf(chart) {
  const { title, artist, difficulty, audio, media, lanes, samples, style, level, banner, background } = chart;
  const all = {
    ...{ title, artist, difficulty, audio, media, lanes, samples, style, level, banner, background },
    has_tempo: chart.hasTempo,
    overall_difficulty: chart.overallDifficulty,
    window_scale: chart.windowScale,
    preview: time(chart.preview),
    length: time(chart.length),
    notes: chart.notes.map(noteRow),
    cues: chart.cues.map((cue) => [time(cue.time), time(cue.end), cue.id, cue.arguments]),
    scrolls: chart.scrolls.map((change) => [time(change.time), change.factor]),
    speeds: chart.speeds.map((change) => [time(change.time), change.factor, time(change.ramp)]),
  };
  const filled = ([, value]) => value !== null && value !== false && value.length !== 0;
  return Object.fromEntries(Object.entries(all).filter(filled));
}

export function checkChart(vector) {
  if (vector.refused) return assert.throws(() => makeChart(vector.chart), TactusError);
  const chart = makeChart(vector.chart);
  expectIn(vector, { read: contentsOf(chart), warnings: chart.warnings.length });
  const sent = decode(fromHex(vector.wire));
  expectIn(vector, { read: contentsOf(sent), damaged: readWhenDamaged(vector, decode) });
  for (const beat of [-3, 0, 2.5, 100])
    assert.equal(sent.tempo.positionAt(beat), chart.tempo.positionAt(beat));
}

export function checkTempoMap(vector) {
  const make = () => makeChart({ tempo: vector.tempo }).tempo;
  if (vector.refused) return assert.throws(make, TactusError);
  const map = make();
  const atBeats = (vector.beats ?? []).map((beat) => {
    const { bar, beatInBar, beatsInBar, meter } = map.placeOf(beat);
    return [time(map.positionAt(beat)), bar, beatInBar, beatsInBar, meter.beats, meter.unit];
  });
  expectIn(vector, { at_beats: atBeats });
  const atPositions = (vector.positions ?? []).map((position) => [
    map.beatsAt(position),
    map.bpmAt(position),
  ]);
  expectIn(vector, { at_positions: atPositions }, 1e-9);
}
