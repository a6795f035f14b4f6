// Timelines, and the divisions that they name, inside blobs.
/** @import { State } from '../types.js' */
/** @import { Loop, Timeline, Turn } from '../timeline/timeline.js' */
import { millisecond } from '../time/units.js';
import { checkedDivisions, maxDivisions } from '../timeline/division.js';
import { expect, Reader } from './bytes.js';
import { hashOf } from './hash.js';
import { atOnce } from './steps.js';
import { readGrid } from './tempo_codec.js';

/** @typedef {{tempo: bigint, chart: bigint, divisions: bigint}} References By hash; 0 for nothing. */
/** @typedef {Timeline & {references: References, wholeMap: boolean}} SentTimeline */

/** @type {State[]} */
const states = ['stopped', 'paused', 'playing', 'listening', 'locked', 'coasting', 'silent'];
const isJump = 1;
const hasLoop = 2;
const hasEnd = 4;
const hasEntry = 8;
const hasTurns = 16;

/** @param {number} value */
const isSpeed = (value) => value >= 0.01 && value <= 100;
/** @type {(loop: Loop, start: number) => boolean} */
const isLoop = ({ begin, end }, start) => end - begin >= millisecond && start < end;

/** @type {(from: Reader) => Turn} */
function readTurn(from) {
  const turn = {
    previousRun: from.number(),
    state: from.choice(states),
    start: from.number(),
    speed: from.f64(),
  };
  const range = { begin: from.number(), end: from.number() };
  const loop = range.begin === 0 && range.end === 0 ? null : range;
  expect(turn.previousRun >= 0 && isSpeed(turn.speed) && (!loop || isLoop(loop, turn.start)));
  return { ...turn, loop };
}

/**
 * The timeline has an excerpt of its tempo map, and no chart or divisions. Its `since` counts from `origin`.
 * @type {(bytes: Uint8Array, origin: bigint) => SentTimeline}
 */
export function decodeTimeline(bytes, origin) {
  const from = new Reader(bytes);
  const head = { epoch: from.u32(), revision: from.u32(), state: from.choice(states) };
  const flags = from.u8();
  const line = {
    since: Number(from.clockTime() - origin),
    start: from.number(),
    rate: from.f64(),
    speed: from.f64(),
  };
  const loop = { begin: from.number(), end: from.number() };
  const end = from.number();
  const previousRun = from.number();
  if (flags & hasLoop) expect(isLoop(loop, line.start));
  expect(isSpeed(line.speed) && (line.rate === 0 || isSpeed(line.rate)) && previousRun >= 0);
  const references = { tempo: from.u64(), chart: from.u64(), divisions: from.u64() };
  const tempoOffset = from.offset;
  const tempo = atOnce(readGrid(from));
  const wholeMap = hashOf(bytes.subarray(tempoOffset, from.offset)) === references.tempo;
  const [leg, firstPass] = [from.u32(), from.number()];
  expect(firstPass >= 0);
  const entry = flags & hasEntry ? from.number() : null;
  const turns = flags & hasTurns ? from.list(41, () => readTurn(from)) : [];
  return {
    ...head,
    ...line,
    jump: (flags & isJump) !== 0,
    loop: flags & hasLoop ? loop : null,
    end: flags & hasEnd ? end : null,
    entry,
    turns,
    previousRun,
    leg,
    firstPass,
    references,
    tempo,
    wholeMap,
    chart: null,
    divisions: [],
    awaitsChart: false,
    awaitsEarlier: false,
  };
}

/** @param {Uint8Array} bytes */
export function decodeDivisions(bytes) {
  expect(new Reader(bytes).u32() <= maxDivisions);
  const from = new Reader(bytes);
  const read = () => ({ name: from.text(), beats: { numerator: from.number(), denominator: from.number() } });
  return checkedDivisions(from.list(20, read));
}
