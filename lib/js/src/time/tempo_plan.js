// From a tempo map as a musician states it to segments.
/** @import { TempoPlan } from '../types.js' */
/** @import { MeterSegment, SegmentKind, TempoSegment } from './segments.js' */
import { listOf, numberIn, wholeIn } from '../checks.js';
import { TactusError } from '../error.js';
import { Grid } from './grid.js';
import { countWhile } from './search.js';
import * as segments from './segments.js';
import { fromSeconds, furthestPosition, toSeconds, whole } from './units.js';

const { checkedQuarter, samePlace } = segments;

/**
 * One entry of a plan, as the sweep along the quarters meets it. `warps` is 1 where one opens, -1 where one closes.
 * @typedef {{at: number, bpm?: number, stop?: number, delay?: number, warps?: number}} Change
 */

/** @param {TempoPlan} plan */
function sortedChanges(plan) {
  /** @type {Change[]} */
  const changes = [{ at: 0 }];
  for (const { at, bpm } of listOf(plan.tempos, 'the tempos')) {
    changes.push({ at: checkedQuarter(at), bpm: segments.checkedBpm(bpm) });
  }
  if (changes.length === 1) throw new TactusError('a tempo map needs a BPM');
  for (const { at, length, delay } of listOf(plan.stops, 'the stops')) {
    const lasts = fromSeconds(numberIn(length, "a stop's length in seconds", 0, 86400));
    changes.push({ at: checkedQuarter(at), [delay ? 'delay' : 'stop']: lasts });
  }
  for (const { from, to } of listOf(plan.warps, 'the warps')) {
    changes.push({ at: checkedQuarter(from), warps: 1 }, { at: checkedQuarter(to), warps: -1 });
    if (to < from) throw new TactusError('a warp must lead forwards');
  }
  return changes.sort((a, b) => a.at - b.at);
}

/**
 * One change for each place.
 * @param {Change[]} changes
 */
function merged(changes) {
  /** @type {{at: number, bpm?: number, stop: number, delay: number, warps: number}[]} */
  const places = [];
  for (const { at, bpm, stop = 0, delay = 0, warps = 0 } of changes) {
    const last = places[places.length - 1];
    if (!last || at > last.at + samePlace) {
      places.push({ at, bpm, stop, delay, warps });
    } else {
      last.bpm = bpm ?? last.bpm;
      last.stop += stop;
      last.delay += delay;
      last.warps += warps;
    }
  }
  return places;
}

/** @param {TempoPlan} plan */
function tempoSegments(plan) {
  const places = merged(sortedChanges(plan));
  /** @type {TempoSegment[]} */
  const tempos = [];
  let bpm = Number(places.find((place) => place.bpm)?.bpm);
  // Stops are whole nanoseconds, and runs are summed with what each addition lost: rounding never accumulates.
  let stopped = 0;
  let seconds = 0;
  let lost = 0;
  let warps = 0;
  for (const place of places) {
    if (tempos.length > 0 && warps === 0) {
      const run = ((place.at - tempos[tempos.length - 1].quarter) * 60) / bpm + lost;
      const sum = seconds + run;
      lost = run - (sum - seconds);
      seconds = sum;
    }
    bpm = place.bpm ?? bpm;
    warps += place.warps;
    /** @type {(kind: SegmentKind, length: number) => void} */
    const add = (kind, length) => {
      tempos.push({ start: fromSeconds(seconds) + stopped, quarter: place.at, bpm, kind });
      stopped += length;
    };
    if (place.delay > 0) add('delay', place.delay);
    if (place.stop > 0) add('stop', place.stop);
    add(warps > 0 ? 'warp' : 'run', 0);
  }
  // The first beat is where quarter 0 is reached, ahead of any delay there.
  const firstBeat = numberIn(plan.firstBeat ?? 0, 'the first beat', -furthestPosition, furthestPosition);
  const shift =
    fromSeconds(firstBeat) - tempos[countWhile(tempos, (each) => each.quarter < -samePlace)].start;
  for (const segment of tempos) segment.start += shift;
  return tempos;
}

/** @param {TempoPlan} plan */
function meterSegments(plan) {
  const changes = listOf(plan.meters, 'the metres').slice();
  if (changes.length === 0) changes.push({ bar: 0, meter: '4/4' });
  /** @type {MeterSegment[]} */
  const meters = [];
  for (const change of changes.sort((a, b) => a.bar - b.bar)) {
    const bar = wholeIn(change.bar, 'a bar', -1e9, 1e9);
    const meter = segments.checkedMeter(change.meter);
    const barLength = segments.checkedBarLength(change.length ?? segments.barLength(meter));
    const next = { bar, beat: 0, quarter: 0, meter, barLength };
    const last = meters[meters.length - 1];
    if (last) {
      next.beat = last.beat + (bar - last.bar) * segments.beatsInBar(last);
      next.quarter = last.quarter + (bar - last.bar) * last.barLength;
      if (last.bar === bar) meters.pop();
    }
    meters.push(next);
  }
  // Count beats and quarters from bar 0.
  const zero = { ...meters[Math.max(countWhile(meters, (segment) => segment.bar <= 0) - 1, 0)] };
  for (const segment of meters) {
    segment.beat -= zero.beat - zero.bar * segments.beatsInBar(zero);
    segment.quarter -= zero.quarter - zero.bar * zero.barLength;
  }
  return meters;
}

/** @param {TempoPlan} plan */
export function planGrid(plan) {
  const grid = new Grid(tempoSegments(plan), meterSegments(plan));
  if (Math.max(grid.tempos.length, grid.meters.length) > segments.maxSegments) {
    throw new TactusError(`a tempo map may hold at most ${segments.maxSegments} changes`);
  }
  return grid;
}

/**
 * The same rubato, with `factor` beats for each one.
 * @type {(grid: Grid, factor: number) => Grid}
 */
export function withBeatsScaled(grid, factor) {
  const tempos = [];
  const stops = [];
  const warps = [];
  let firstBeat = grid.positionAt(0);
  for (const [index, { start, quarter, bpm, kind }] of grid.tempos.entries()) {
    const next = grid.tempos[Math.min(index + 1, grid.tempos.length - 1)];
    const at = quarter * factor;
    if (kind === 'delay' && quarter === 0) firstBeat = start;
    if (bpm !== grid.tempos[index - 1]?.bpm) tempos.push({ at, bpm: bpm * factor });
    if (kind === 'warp') warps.push({ from: at, to: next.quarter * factor });
    else if (kind !== 'run')
      stops.push({ at, length: toSeconds(next.start - start), delay: kind === 'delay' });
  }
  const meters = grid.meters.map(({ bar, meter, barLength }) => {
    return { bar: whole(bar * factor), meter, length: barLength };
  });
  return planGrid({ firstBeat: toSeconds(firstBeat), tempos, stops, warps, meters });
}

/** @type {(bpm?: number, meter?: import('../types.js').Meter | string, firstBeat?: number) => Grid} */
export function steadyGrid(bpm = 120, meter = '4/4', firstBeat = 0) {
  return planGrid({ firstBeat, tempos: [{ at: 0, bpm }], meters: [{ bar: 0, meter }] });
}
