// The library's values as the vectors write them.
import assert from 'node:assert/strict';

import { makeChart } from '../../../lib/js/src/index.js';
import { gridOf } from '../../../lib/js/src/time/tempo_map.js';
import { fromMilliseconds, fromSeconds } from '../../../lib/js/src/time/units.js';
import { unlessMalformed } from '../../../lib/js/src/wire/bytes.js';

/** `actual`, with each number that is near enough made the expected one. */
function snapped(actual, expected, tolerance) {
  if (Array.isArray(actual)) return actual.map((item, i) => snapped(item, expected?.[i], tolerance));
  const numbers = typeof actual === 'number' && typeof expected === 'number';
  return numbers && Math.abs(actual - expected) <= tolerance ? expected : actual;
}

/** Each of `results` is as in the case or step, which may leave out null and an empty list. */
export function expectIn(given, results, tolerance = 0) {
  const at = given.now ?? given.until;
  for (const [key, value] of Object.entries(results)) {
    const expected = given[key] ?? (Array.isArray(value) ? [] : null);
    assert.deepEqual({ at, [key]: snapped(value, expected, tolerance) }, { at, [key]: expected });
  }
}

export const fromHex = (text) => new Uint8Array(Buffer.from(text, 'hex'));
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');

export function readWhenDamaged({ wire, damage = [] }, read) {
  const bytes = fromHex(wire);
  const damaged = (value, at) =>
    value === 'cut' ? bytes.subarray(0, at) : bytes.slice().fill(value, at, at + 1);
  return damage.map((value) =>
    Array.from(bytes, (_, at) => (unlessMalformed(() => read(damaged(value, at))) ? '+' : '-')).join(''),
  );
}

export const divisionsOf = (rows = []) =>
  rows.map(([name, numerator, denominator]) => ({ name, beats: { numerator, denominator } }));

export const commandOf = ([verb, values = [], at = 'once']) => ({ verb, arguments: values, at });

export const documentsOf = ({ chart, divisions }) => ({
  chart: chart ? makeChart(chart) : null,
  divisions: divisionsOf(divisions),
});

const noDivisions = [];

function timelineOf(given, { chart, divisions }) {
  const { epoch, state = 'playing', jump = true, rate = 1, speed = 1, loop, end, bare, tempo, cues } = given;
  return {
    epoch,
    state,
    jump,
    since: fromSeconds(given.since),
    start: fromSeconds(given.start),
    rate,
    speed,
    loop: loop ? { begin: fromSeconds(loop[0]), end: fromSeconds(loop[1]) } : null,
    end: end === undefined ? null : fromSeconds(end),
    entry: given.entry === undefined ? null : fromSeconds(given.entry),
    turns: [],
    previousRun: fromSeconds(given.previous_run ?? 0),
    leg: given.leg ?? (jump ? epoch : 1),
    firstPass: given.first_pass ?? 0,
    awaitsChart: Boolean(bare),
    awaitsEarlier: Boolean(given.awaits_earlier),
    tempo: gridOf((tempo || !chart ? makeChart({ tempo }) : chart).tempo),
    chart: bare ? null : cues ? { ...makeChart({ cues }), cueKeys: given.keys } : chart,
    divisions: bare ? noDivisions : divisions,
  };
}

/** The history with a step's `timelines`, each in place of any of its epoch. */
export function withTimelines(history, { timelines = [] }, documents) {
  const all = [...history, ...timelines.map((given) => timelineOf(given, documents))];
  return [...new Map(all.map((one) => [one.epoch, one])).values()].sort((a, b) => a.epoch - b.epoch);
}

export function eventRow(event) {
  const { type, due, position, epoch, pass, state, index, bar, beatInBar, name, from, end } = event;
  const countIn = end !== null && type !== 'cue' ? [fromSeconds(end)] : [];
  const details = { beat: [index, bar, beatInBar], bar: [index], state: [state], jump: [from], end: [] };
  return [type, due, position, epoch, pass, ...(details[type] ?? [name, index]), ...countIn];
}

export const eventsOf = (frame) =>
  frame.events.map(({ due, position, from, ...event }) =>
    eventRow({
      ...event,
      due: fromMilliseconds(due),
      position: fromSeconds(position),
      from: fromSeconds(from),
    }),
  );
