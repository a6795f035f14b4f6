// A chart from what a caller wrote or `tactus chart --json` printed.
/** @import { Chart, ChartSource, Cue, Note, NoteColour, ScrollChange, SpeedChange } from '../types.js' */
/** @import { Keys, Members } from './reading.js' */
import { listOf, numberIn, wholeIn } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { TempoMap } from '../time/tempo_map.js';
import { fromSeconds, furthestPosition, toSeconds } from '../time/units.js';
import {
  checkCueSize,
  checkedArguments,
  largestFactor,
  makeNote,
  maxChanges,
  maxCues,
  maxLanes,
  maxMedia,
  maxNotes,
  maxSamples,
  maxVelocity,
  noteKinds,
  setCueEnd,
} from './chart.js';
import { nativeTempo } from './native_tempo.js';
import { keysOf, Reading } from './reading.js';

const chartKeys = keysOf(
  'format version checksum replaces title artist difficulty audio media tempo hasTempo lanes notes mines cues cueKeys ' +
    'overallDifficulty windowScale samples keysounds style level banner background preview length scrolls ' +
    'speeds warnings',
);
const noteKeys = keysOf('time end lane kind velocity colour big x y sample');
const cueKeys = keysOf('time end id arguments');
const scrollKeys = keysOf('time factor');
const speedKeys = keysOf('time factor ramp');

/** @type {(value: unknown, what: string, earliest?: number) => number} */
const position = (value, what, earliest = -furthestPosition) =>
  toSeconds(fromSeconds(numberIn(value, what, earliest, furthestPosition)));
/** @type {(value: unknown, what: string, low: number, high: number) => number | null} */
const optional = (value, what, low, high) => (value == null ? null : numberIn(value, what, low, high));
/** @type {(a: {time: number}, b: {time: number}) => number} */
const byTime = (a, b) => a.time - b.time;

/** @type {<Item>(items: Item[], most: number, what: string) => Item[]} */
function atMost(items, most, what) {
  if (items.length > most) throw new TactusError(`a chart may hold at most ${most} ${what}`);
  return items;
}

/** @param {unknown} value */
function checkedText(value) {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw new TactusError(`${inQuotes(value)} is not text`);
}

/** @param {unknown} value */
function fileName(value) {
  const name = checkedText(value).trim();
  return name.replace(/^"(.*)"$/, '$1').replace(/\\/g, '/');
}

/** @param {unknown} value */
function checkedKind(value) {
  const kind = noteKinds.find((name) => name === (String(value ?? '').toLowerCase() || 'tap'));
  if (kind) return kind;
  throw new TactusError(`${inQuotes(value)} is not a kind of note; there are ${noteKinds.join(', ')}`);
}

/** @type {(value: unknown) => NoteColour} */
function checkedColour(value) {
  const colour = String(value).toLowerCase();
  if (colour === 'don' || colour === 'kat') return colour;
  throw new TactusError("a note's colour must be don or kat");
}

/** @param {unknown} value */
function checkedFlag(value) {
  if (typeof value === 'boolean') return value;
  throw new TactusError(`${inQuotes(value)} is not true or false`);
}

/** @param {unknown} value */
const checkedPixel = (value) => wholeIn(value, "a note's x and y", -(2 ** 15), 2 ** 15 - 1);

/** @type {(source: Members, samples: number, reading: Reading) => Note} */
function checkedNote(source, samples, reading) {
  const { time, end, lane = 0, kind } = source;
  const ends = end == null ? null : position(end, "a note's end");
  const note = makeNote(
    position(time, "a note's time"),
    ends,
    wholeIn(lane, 'a lane', 0, maxLanes - 1),
    checkedKind(kind),
  );
  note.velocity = reading.extra(
    source,
    'velocity',
    (given) => wholeIn(given, 'a velocity', 0, maxVelocity) || null,
  );
  note.colour = reading.extra(source, 'colour', checkedColour);
  note.big = reading.extra(source, 'big', checkedFlag) ?? false;
  reading.extra(source, 'x', (x) => ([note.x, note.y] = [x, source.y].map(checkedPixel)));
  note.sample = reading.extra(source, 'sample', (given) => wholeIn(given, "a note's sample", 0, samples - 1));
  return note;
}

/** @type {(source: Members, reading: Reading) => Cue} */
function checkedCue(source, reading) {
  const time = position(source.time, "a cue's time");
  if (source.id == null) throw new TactusError(`the cue at ${time} s needs an id`);
  const values = listOf(source.arguments, 'the arguments').map((one) =>
    typeof one === 'boolean' ? Number(one) : one,
  );
  const cue = { time, end: null, id: checkedText(source.id), arguments: checkedArguments(values) };
  checkCueSize(cue.id, cue.arguments);
  reading.extra(source, 'end', (end) => setCueEnd(cue, position(end, "a cue's end")));
  return cue;
}

/** @type {(source: Members) => ScrollChange} */
const checkedScroll = ({ time, factor }) => ({
  time: position(time, "a change's time"),
  factor: numberIn(factor, 'a factor', -largestFactor, largestFactor),
});
/** @type {(source: Members) => SpeedChange} */
const checkedSpeed = (source) => ({
  ...checkedScroll(source),
  ramp: position(source.ramp ?? 0, 'a ramp', 0),
});

/**
 * What a game shows of a chart.
 * @param {Members} source
 * @param {Reading} reading
 */
function checkedLooks(source, reading) {
  /** @param {string} key */
  const text = (key, read = checkedText) => reading.extra(source, key, read) ?? '';
  /** @type {<Change extends ScrollChange>(key: string, keys: Keys, read: (source: Members) => Change) => Change[]} */
  const changes = (key, keys, read) =>
    reading.extra(source, key, (list) =>
      atMost(reading.list(list, `the ${key}`, keys), maxChanges, key)
        .map(read)
        .sort(byTime),
    ) ?? [];
  return {
    style: text('style'),
    level: text('level'),
    banner: text('banner', fileName),
    background: text('background', fileName),
    preview: reading.extra(source, 'preview', (given) => position(given, "the preview's start")),
    length: reading.extra(source, 'length', (given) => position(given, "the song's length", 0)),
    scrolls: changes('scrolls', scrollKeys, checkedScroll),
    speeds: changes('speeds', speedKeys, checkedSpeed),
  };
}

/**
 * Checks a chart, fills in what is left out, sorts its lists, and widens `lanes` to hold every note.
 * @param {ChartSource} given
 * @returns {Chart}
 */
export function makeChart(given) {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new TactusError('a chart must be an object, such as JSON.parse gives for a native chart');
  }
  const reading = new Reading();
  // A chart that is made again keeps the warnings of its first making.
  if (Array.isArray(given.warnings)) for (const text of given.warnings) reading.warn(String(text));
  const source = reading.members(given, chartKeys);
  if (Number(source.version) > 1)
    throw new TactusError(`a chart of version ${source.version} needs a later Tactus`);

  const samples = atMost(listOf(source.samples, 'the samples').map(fileName), maxSamples, 'samples');
  const mines = reading.list(source.mines, 'the mines', noteKeys).map((mine) => ({ ...mine, kind: 'mine' }));
  const written = atMost(reading.list(source.notes, 'the notes', noteKeys).concat(mines), maxNotes, 'notes');
  const notes = written.map((note) => checkedNote(note, samples.length, reading));
  notes.sort(
    (a, b) => byTime(a, b) || a.lane - b.lane || Number(a.kind === 'mine') - Number(b.kind === 'mine'),
  );
  const cues = atMost(reading.list(source.cues, 'the cues', cueKeys), maxCues, 'cues');
  const lanes = wholeIn(source.lanes ?? 0, 'the number of lanes', 0, maxLanes);
  const { tempo } = source;
  return {
    title: checkedText(source.title ?? ''),
    artist: checkedText(source.artist ?? ''),
    difficulty: checkedText(source.difficulty ?? ''),
    audio: fileName(source.audio ?? ''),
    media: atMost(listOf(source.media, 'the media').map(checkedText), maxMedia, 'media'),
    tempo: tempo instanceof TempoMap ? tempo : tempo ? nativeTempo(tempo, reading) : new TempoMap(),
    hasTempo: source.hasTempo ?? Boolean(tempo),
    lanes: notes.reduce((most, note) => Math.max(most, note.lane + 1), lanes),
    notes,
    cues: cues.map((cue) => checkedCue(cue, reading)).sort(byTime),
    cueKeys: [],
    overallDifficulty: optional(source.overallDifficulty, 'the overall difficulty', 0, 10),
    windowScale: optional(source.windowScale, 'the window scale', 0.01, 10),
    samples,
    ...checkedLooks(source, reading),
    warnings: reading.warnings,
  };
}
