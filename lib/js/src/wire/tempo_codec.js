/** @import { MeterSegment, SegmentKind, TempoSegment } from '../time/segments.js' */
/** @import { Reader } from './bytes.js' */
/** @import { Steps } from './steps.js' */
import { Grid } from '../time/grid.js';
import {
  checkedBarLength,
  checkedBpm,
  checkedMeter,
  checkedQuarter,
  largestCount,
  maxSegments,
} from '../time/segments.js';
import { expect } from './bytes.js';
import { listInSteps } from './steps.js';

/** @type {SegmentKind[]} */
const kinds = ['run', 'stop', 'delay', 'warp'];

/** @type {(from: Reader, before?: TempoSegment) => TempoSegment} */
function readTempo(from, before) {
  const start = from.number();
  const quarter = checkedQuarter(from.f64());
  expect(!before || (before.start <= start && before.quarter <= quarter));
  return { start, quarter, bpm: checkedBpm(from.f64()), kind: from.choice(kinds) };
}

/** @type {(from: Reader, before?: MeterSegment) => MeterSegment} */
function readMeter(from, before) {
  const bar = from.number();
  const beat = from.number();
  const quarter = checkedQuarter(from.f64());
  expect(Math.max(Math.abs(bar), Math.abs(beat)) <= largestCount);
  expect(!before || (before.bar <= bar && before.beat <= beat && before.quarter <= quarter));
  const meter = checkedMeter({ beats: from.i32(), unit: from.i32() });
  return { bar, beat, quarter, meter, barLength: checkedBarLength(from.f64()) };
}

/**
 * @param {Reader} from
 * @returns {Steps<Grid>}
 */
export function* readGrid(from) {
  const count = (/** @type {number} */ itemSize) => {
    const segments = from.count(itemSize);
    expect(segments >= 1 && segments <= maxSegments);
    return segments;
  };
  const tempos = yield* listInSteps(count(25), (/** @type {TempoSegment=} */ before) =>
    readTempo(from, before),
  );
  const meters = yield* listInSteps(count(40), (/** @type {MeterSegment=} */ before) =>
    readMeter(from, before),
  );
  return new Grid(tempos, meters);
}
