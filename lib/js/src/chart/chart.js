// The one chart model, from what a caller wrote or `tactus chart --json` printed.
/** @import { Argument, Chart, ChartSource, Cue, Note, NoteKind } from '../types.js' */
import { listOf, numberIn, wholeIn } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes, toUtf8 } from '../text.js';
import { TempoMap } from '../time/tempo_map.js';
import { fromSeconds, furthestPosition, toSeconds } from '../time/units.js';

export const maxNotes = 2_000_000;
export const maxCues = 1_000_000;
export const maxCueKeys = 1_100_000;
export const maxLanes = 256;
const maxCueBytes = 900;
/** @type {NoteKind[]} */
export const noteKinds = ['tap', 'hold', 'roll', 'mine'];

/**
 * What the native format spells in its own way.
 * @typedef {{version?: number, overall_difficulty?: number, window_scale?: number}} NativeKeys
 * @typedef {{quarter: number, seconds: number}} NativeStop
 * @typedef {object} NativeTempo
 * @property {number} [first_beat]
 * @property {{quarter: number, bpm: number}[]} [bpms]
 * @property {NativeStop[]} [stops]
 * @property {NativeStop[]} [delays]
 * @property {{from: number, to: number}[]} [warps]
 * @property {{bar: number, meter: string, quarters?: number}[]} [meters]
 */

/** @type {(value: unknown, what: string) => number} */
const position = (value, what) =>
  toSeconds(fromSeconds(numberIn(value, what, -furthestPosition, furthestPosition)));
/** @type {(value: unknown, what: string, low: number, high: number) => number | null} */
const optional = (value, what, low, high) => (value == null ? null : numberIn(value, what, low, high));

/** @param {readonly Argument[] | undefined} values */
export function checkedArguments(values) {
  return listOf(values, 'the arguments').map((value) => {
    if (typeof value === 'string' || Number.isFinite(value)) return value;
    throw new TactusError(`an argument must be a number or text, not ${inQuotes(value)}`);
  });
}

/**
 * Refuses a cue that would not fit one datagram.
 * @param {string} id
 * @param {readonly Argument[]} values
 */
export function checkCueSize(id, values) {
  // What OSC needs at most for a value, its type tag and its padding.
  let bytes = toUtf8(id).length;
  for (const value of values) bytes += typeof value === 'string' ? toUtf8(value).length + 5 : 13;
  if (bytes > maxCueBytes) {
    throw new TactusError(`cue ${inQuotes(id)} and its arguments take more than ${maxCueBytes} bytes`);
  }
}

/**
 * A tap with an end becomes a hold, and a hold or roll without one a tap.
 * @type {(time: number, end: number | null, lane: number, kind: NoteKind) => Note}
 */
export function makeNote(time, end, lane, kind) {
  if (end !== null && end < time) throw new TactusError(`the note at ${time} s ends before it starts`);
  if (kind === 'mine') return { time, end: null, lane, kind };
  return { time, end, lane, kind: end === null ? 'tap' : kind === 'tap' ? 'hold' : kind };
}

/** @param {{time: number, end?: number | null, lane?: number, kind?: string}} note */
function checkedNote({ time, end, lane = 0, kind = 'tap' }) {
  const known = noteKinds.find((name) => name === kind);
  if (!known)
    throw new TactusError(`${inQuotes(kind)} is not a kind of note; there are ${noteKinds.join(', ')}`);
  const ends = end == null ? null : position(end, "a note's end");
  return makeNote(position(time, "a note's time"), ends, wholeIn(lane, 'a lane', 0, maxLanes - 1), known);
}

/** @type {(cue: {time: number, id: string, arguments?: readonly Argument[]}) => Cue} */
function checkedCue(cue) {
  const time = position(cue.time, "a cue's time");
  if (cue.id == null) throw new TactusError(`the cue at ${time} s needs an id`);
  const checked = { time, id: String(cue.id), arguments: checkedArguments(cue.arguments) };
  checkCueSize(checked.id, checked.arguments);
  return checked;
}

/** @param {NativeTempo} tempo */
function nativeTempo(tempo) {
  if (!tempo.bpms) throw new TactusError("a chart's tempo must be a TempoMap, or have the list 'bpms'");
  /** @type {(stops: NativeStop[] | undefined, delay: boolean) => {at: number, length: number}[]} */
  const stopsOf = (stops, delay) =>
    listOf(stops, 'the stops').map(({ quarter, seconds }) => ({ at: quarter, length: seconds, delay }));
  return new TempoMap({
    firstBeat: tempo.first_beat,
    tempos: listOf(tempo.bpms, 'the BPMs').map(({ quarter, bpm }) => ({ at: quarter, bpm })),
    stops: stopsOf(tempo.stops, false).concat(stopsOf(tempo.delays, true)),
    warps: tempo.warps,
    meters: listOf(tempo.meters, 'the metres').map(({ bar, meter, quarters }) => ({
      bar,
      meter,
      length: quarters,
    })),
  });
}

/**
 * Checks a chart, fills in what is left out, sorts its notes and cues, and widens `lanes` to hold every note.
 * @param {ChartSource} source
 * @returns {Chart}
 */
export function makeChart(source) {
  if (typeof source !== 'object' || source === null || Array.isArray(source)) {
    throw new TactusError('a chart must be an object, such as JSON.parse gives for a native chart');
  }
  const native = /** @type {NativeKeys} */ (source);
  if (Number(native.version) > 1)
    throw new TactusError(`a chart of version ${native.version} needs a later Tactus`);
  const mines = listOf(source.mines, 'the mines').map((mine) => ({ ...mine, kind: 'mine' }));
  const written = listOf(source.notes, 'the notes').concat(mines);
  const cues = listOf(source.cues, 'the cues');
  if (written.length > maxNotes) throw new TactusError(`a chart may hold at most ${maxNotes} notes`);
  if (cues.length > maxCues) throw new TactusError(`a chart may hold at most ${maxCues} cues`);

  const notes = written.map(checkedNote);
  notes.sort(
    (a, b) => a.time - b.time || a.lane - b.lane || Number(a.kind === 'mine') - Number(b.kind === 'mine'),
  );
  const lanes = wholeIn(source.lanes ?? 0, 'the number of lanes', 0, maxLanes);
  const { tempo } = source;
  return {
    title: String(source.title ?? ''),
    artist: String(source.artist ?? ''),
    difficulty: String(source.difficulty ?? ''),
    audio: String(source.audio ?? ''),
    media: listOf(source.media, 'the media').map(String),
    tempo: tempo instanceof TempoMap ? tempo : tempo ? nativeTempo(tempo) : new TempoMap(),
    hasTempo: source.hasTempo ?? Boolean(tempo),
    lanes: notes.reduce((most, note) => Math.max(most, note.lane + 1), lanes),
    notes,
    cues: cues.map(checkedCue).sort((a, b) => a.time - b.time),
    cueKeys: [],
    overallDifficulty: optional(
      source.overallDifficulty ?? native.overall_difficulty,
      'the overall difficulty',
      0,
      10,
    ),
    windowScale: optional(source.windowScale ?? native.window_scale, 'the window scale', 0.01, 10),
  };
}
