// The one chart model: its limits, and what holds for its parts wherever they come from.
/** @import { Argument, Cue, Note, NoteKind } from '../types.js' */
import { listOf } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes, toUtf8 } from '../text.js';

export const maxNotes = 2_000_000;
export const maxCues = 1_000_000;
export const maxCueKeys = 1_100_000;
export const maxMedia = 100;
export const maxSamples = 10_000;
/** Of scroll, and of speed. */
export const maxChanges = 1_000_000;
export const largestFactor = 1e9;
export const maxLanes = 256;
export const maxVelocity = 127;
const maxCueBytes = 900;
/** @type {NoteKind[]} */
export const noteKinds = ['tap', 'hold', 'roll', 'mine'];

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
 * A note with no details. A tap with an end becomes a hold, and a hold or roll without one a tap.
 * @type {(time: number, end: number | null, lane: number, kind: NoteKind) => Note}
 */
export function makeNote(time, end, lane, kind) {
  if (end !== null && end < time) throw new TactusError(`the note at ${time} s ends before it starts`);
  if (kind === 'mine') end = null;
  else kind = end === null ? 'tap' : kind === 'tap' ? 'hold' : kind;
  return { time, end, lane, kind, velocity: null, colour: null, big: false, x: null, y: null, sample: null };
}

/**
 * A range of no length is a plain cue.
 * @type {(cue: Cue, end: number) => void}
 */
export function setCueEnd(cue, end) {
  if (end < cue.time) throw new TactusError(`cue ${inQuotes(cue.id)} ends before it starts`);
  cue.end = end > cue.time ? end : null;
}
