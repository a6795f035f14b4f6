/** @import { Chart, Meter } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
import { numberIn } from '../checks.js';
import { floorCount } from '../time/segments.js';
import { gridOf } from '../time/tempo_map.js';
import { steadyGrid } from '../time/tempo_plan.js';
import { fromSeconds } from '../time/units.js';

/**
 * What a transport plays.
 * @typedef {object} Song
 * @property {Grid} tempo
 * @property {Chart | null} chart
 * @property {number} origin Position 0, or beat 0 or the first event if that is earlier.
 * @property {number | null} end A metronome has none.
 */

/** @type {(bpm?: number, meter?: Meter | string) => Song} */
export function metronome(bpm = 120, meter) {
  return { tempo: steadyGrid(numberIn(bpm, 'the BPM', 1, 1000), meter), chart: null, origin: 0, end: null };
}

/**
 * It ends one bar after its last event.
 * @type {(chart: Chart) => Song}
 */
export function songOf(chart) {
  const { notes, cues } = chart;
  const tempo = gridOf(chart.tempo);
  const first = fromSeconds(Math.min(0, notes[0]?.time ?? 0, cues[0]?.time ?? 0));
  const lastCue = Math.max(cues[cues.length - 1]?.time ?? 0, 0);
  const last = fromSeconds(notes.reduce((latest, note) => Math.max(latest, note.end ?? note.time), lastCue));
  const beats = tempo.beatsAt(last);
  const barLater = beats + tempo.placeOf(floorCount(beats + 1e-6)).beatsInBar;
  // `last` is rounded to the nanosecond; an end that is meant for a beat must not fall just after it.
  const whole = Math.round(barLater);
  const end = Math.max(tempo.positionOf(Math.abs(whole - barLater) < 1e-6 ? whole : barLater), last);
  return { tempo, chart, origin: Math.min(first, tempo.positionOf(0)), end };
}
