/** @import { Chart, Meter } from '../types.js' */
/** @import { Loop } from '../timeline/timeline.js' */
/** @import { Grid } from '../time/grid.js' */
import { findSection, sameName, sectionsOf } from '../chart/sections.js';
import { numberIn } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes, numberText } from '../text.js';
import { floorCount } from '../time/segments.js';
import { gridOf } from '../time/tempo_map.js';
import { steadyGrid } from '../time/tempo_plan.js';
import { fromSeconds, millisecond, toSeconds } from '../time/units.js';

/**
 * What a transport plays.
 * @typedef {object} Song
 * @property {Grid} tempo
 * @property {Chart | null} chart
 * @property {number} origin Position 0, or beat 0 or the first event if that is earlier.
 * @property {number | null} end A metronome has none, nor has a tempo of unknown length.
 * @property {number} loopEnd Where the whole song goes round: the end of its audio, which cues may outlast.
 */

const timeForLateHit = 500 * millisecond;

/** @type {(bpm?: number, meter?: Meter | string) => Song} */
export function metronome(bpm = 120, meter) {
  const tempo = steadyGrid(numberIn(bpm, 'the BPM', 1, 1000), meter);
  return { tempo, chart: null, origin: 0, end: null, loopEnd: 0 };
}

/** @type {(last: number, tempo: Grid) => number} */
function barAfter(last, tempo) {
  const beats = tempo.beatsAt(last);
  const barLater = beats + tempo.placeOf(floorCount(beats + 1e-6)).beatsInBar;
  // `last` is rounded to the nanosecond; an end that is meant for a beat must not fall just after it.
  const whole = Math.round(barLater);
  return Math.max(tempo.positionOf(Math.abs(whole - barLater) < 1e-6 ? whole : barLater), last);
}

/** @type {(items: readonly {time: number, end: number | null}[]) => number} */
const lastOf = (items) =>
  items.reduce((last, { time, end }) => Math.max(last, fromSeconds(end ?? time)), -Infinity);

/** @param {Chart} chart */
export function lastEvent({ notes, cues }) {
  return notes.length + cues.length > 0 ? Math.max(lastOf(notes), lastOf(cues)) : null;
}

/**
 * It ends with its audio, or later if a cue or note needs that. With no length, it ends one bar after its last
 * event, if it has any.
 * @type {(chart: Chart) => Song}
 */
export function songOf(chart) {
  const { notes, cues, length } = chart;
  const tempo = gridOf(chart.tempo);
  const first = fromSeconds(Math.min(0, notes[0]?.time ?? 0, cues[0]?.time ?? 0));
  const lastNote = lastOf(notes);
  const last = Math.max(lastNote, lastOf(cues), 0);
  const loopEnd = length === null ? barAfter(last, tempo) : fromSeconds(length);
  const end = Math.max(loopEnd, last, lastNote >= loopEnd ? lastNote + timeForLateHit : 0);
  const runsOn = length === null && notes.length + cues.length === 0;
  return { tempo, chart, origin: Math.min(first, tempo.positionOf(0)), end: runsOn ? null : end, loopEnd };
}

/** @type {(song: Song, start: number | null) => void} */
export function checkStart({ end }, start) {
  if (start === null || end === null || start <= end) return;
  const [at, last] = [start, end].map((time) => numberText(toSeconds(time)));
  throw new TactusError(`the song cannot start at ${at} s: it ends at ${last} s`);
}

/** @type {(song: Song, name: string, position: number) => Loop} */
export function rangeOfSection({ chart, loopEnd }, name, position) {
  const mostNamed = 12;
  const sections = chart ? sectionsOf(chart, loopEnd) : [];
  const found = findSection(sections, name, position);
  if (found) return found.range;
  const names = sections.slice(0, mostNamed).map((section) => inQuotes(section.name));
  const more = sections.length > mostNamed ? ' and more' : '';
  throw new TactusError(
    `there is no section ${inQuotes(name)}${names.length > 0 ? `; there are: ${names.join(', ')}` : ''}${more}`,
  );
}

/**
 * Where that section starts, or else the first cue with that id.
 * @type {(song: Song, name: string, position: number) => number}
 */
export function startOf(song, name, position) {
  const { chart, loopEnd } = song;
  const isSection = chart && findSection(sectionsOf(chart, loopEnd), name, position);
  const cue = !isSection && chart?.cues.find(({ id }) => sameName(id, name));
  return cue ? fromSeconds(cue.time) : rangeOfSection(song, name, position).begin;
}
