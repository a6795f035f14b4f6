// The chart document of docs/chart-wire.md.
/** @import { Chart, Cue, Note } from '../types.js' */
/** @import { Steps } from './steps.js' */
import { makeNote, maxCueKeys, maxCues, maxLanes, maxNotes, noteKinds } from '../chart/chart.js';
import { numberIn } from '../checks.js';
import { tempoMapOf } from '../time/tempo_map.js';
import { toSeconds } from '../time/units.js';
import { expect, Reader } from './bytes.js';
import { readArguments } from './command_codec.js';
import { hashInSteps } from './hash.js';
import { listInSteps } from './steps.js';
import { readGrid } from './tempo_codec.js';

/** Set in a note's kind byte when an end follows. */
const hasEnd = 0x80;

/**
 * @param {Uint8Array} bytes
 * @returns {Steps<{chart: Chart, tempoHash: bigint}>}
 */
export function* decodeChart(bytes) {
  const from = new Reader(bytes);
  const names = { title: from.text(), artist: from.text(), difficulty: from.text(), audio: from.text() };
  const media = yield* listInSteps(from.count(4), () => from.text());
  const hasTempo = from.u8() !== 0;
  const tempoOffset = from.offset;
  const tempo = tempoMapOf(yield* readGrid(from));
  const tempoHash = yield* hashInSteps(bytes.subarray(tempoOffset, from.offset));
  let lanes = from.i32();

  /** @type {(before?: {time: number}) => number} */
  const nextTime = (before) => {
    const time = toSeconds(from.number());
    expect(!before || before.time <= time);
    return time;
  };
  /** @type {(before?: Note) => Note} */
  const readNote = (before) => {
    const time = nextTime(before);
    const lane = from.u8();
    const kind = from.u8();
    lanes = Math.max(lanes, lane + 1);
    const end = kind & hasEnd ? toSeconds(from.number()) : null;
    return makeNote(time, end, lane, from.choice(noteKinds, kind & ~hasEnd));
  };
  /** @type {(before?: Cue) => Cue} */
  const readCue = (before) => ({ time: nextTime(before), id: from.text(), arguments: readArguments(from) });
  /** @type {(low: number, high: number) => number | null} */
  const optional = (low, high) => (from.u8() ? numberIn(from.f64(), "a chart's setting", low, high) : null);

  const notes = yield* listInSteps(numberIn(from.count(10), 'the notes', 0, maxNotes), readNote);
  const cues = yield* listInSteps(numberIn(from.count(16), 'the cues', 0, maxCues), readCue);
  expect(lanes >= 0 && lanes <= maxLanes);
  const settings = { overallDifficulty: optional(0, 10), windowScale: optional(0.01, 10) };
  const keys = yield* listInSteps(from.count(4), () => from.u32());
  const cueKeys = keys.length === cues.length && keys.every((key) => key < maxCueKeys) ? keys : [];
  return { chart: { ...names, media, tempo, hasTempo, lanes, notes, cues, cueKeys, ...settings }, tempoHash };
}
