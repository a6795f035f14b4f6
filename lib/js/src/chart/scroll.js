// What a chart's changes of scroll and speed do to the screen. Positions are in nanoseconds.
/** @import { Chart } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
import { countWhile } from '../time/search.js';
import { fromSeconds, toSeconds } from '../time/units.js';

/**
 * The room between two positions, in quarter notes of the usual size. Negative if `to` is the earlier.
 * @type {(chart: Chart | null, tempo: Grid, from: number, to: number) => number}
 */
export function scrolledBetween(chart, tempo, from, to) {
  const scrolls = chart?.scrolls ?? [];
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  let index = countWhile(scrolls, ({ time }) => fromSeconds(time) <= first);
  let factor = scrolls[index - 1]?.factor ?? 1;
  let quarters = tempo.quartersAt(first);
  let room = 0;
  for (; index < scrolls.length && fromSeconds(scrolls[index].time) < last; ++index) {
    const next = tempo.quartersAt(fromSeconds(scrolls[index].time));
    room += (next - quarters) * factor;
    quarters = next;
    factor = scrolls[index].factor;
  }
  room += (tempo.quartersAt(last) - quarters) * factor;
  return from <= to ? room : -room;
}

/**
 * The factor on every distance while the song is at `position`.
 * @type {(chart: Chart | null, position: number) => number}
 */
export function scrollSpeedAt(chart, position) {
  const speeds = chart?.speeds ?? [];
  const begun = countWhile(speeds, ({ time }) => fromSeconds(time) <= position);
  if (begun === 0) return 1;
  const { time, factor, ramp } = speeds[begun - 1];
  const into = toSeconds(position - fromSeconds(time));
  if (into >= ramp) return factor;
  const before = speeds[begun - 2]?.factor ?? 1;
  return before + (factor - before) * (into / ramp);
}
