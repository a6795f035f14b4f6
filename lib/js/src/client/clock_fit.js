// A delay is never negative, so each ping bounds the offset between two clocks from above and each pong bounds
// it from below. The least delayed of each direction, which need not belong to one exchange, leave a corridor.
// The estimate is its middle, averaged over every drift by how wide a corridor that drift leaves.
import { toSeconds } from '../time/units.js';

/** @typedef {{time: number, above: number, below: number}} Sample The offset is between these two. */
/** @typedef {{time: number, value: number}} Point In seconds, with time 0 at the samples' mean. */

/** The drift of two ordinary crystals, which the estimate leans towards until it knows better. */
const usualDrift = 100e-6;
const largestDrift = 2e-3;
/** No timestamp is better than this, however quiet the link. */
export const finestStep = 1e-6;

/** @type {(a: Point, b: Point, c: Point) => boolean} */
const turnsUp = (a, b, c) =>
  (b.time - a.time) * (c.value - a.value) > (b.value - a.value) * (c.time - a.time);

/** The bounds of one direction, turned so that a lower value is a lesser delay. */
class Floor {
  /** @param {Point[]} points */
  constructor(points) {
    /** @type {Point[]} */
    const hull = [];
    for (const point of points) {
      while (hull.length >= 2 && !turnsUp(hull[hull.length - 2], hull[hull.length - 1], point)) hull.pop();
      hull.push(point);
    }
    this.points = points;
    this.hull = hull;
  }

  /**
   * The height at time 0 of the highest line of this slope that no point is under.
   * @param {number} slope
   */
  height(slope) {
    let lowest = Infinity;
    for (const point of this.hull) lowest = Math.min(lowest, point.value - slope * point.time);
    return lowest;
  }

  /**
   * The mean gap between the few lowest points, which is also how far the lowest is likely to be from the
   * link's true least delay.
   * @param {number} slope
   */
  gap(slope) {
    const rank = Math.min(16, this.points.length >> 1);
    const lowest = new Float64Array(rank + 1).fill(Infinity);
    for (const point of this.points) {
      const height = point.value - slope * point.time;
      if (height >= lowest[rank]) continue;
      lowest[rank] = height;
      lowest.sort();
    }
    return rank === 0 ? finestStep : Math.max((lowest[rank] - lowest[0]) / rank, finestStep);
  }
}

/** @param {(drift: number) => number} concave */
function peakOf(concave) {
  let low = -largestDrift;
  let high = largestDrift;
  for (let step = 0; step < 32; ++step) {
    const third = (high - low) / 3;
    if (concave(low + third) < concave(high - third)) low += third;
    else high -= third;
  }
  return (low + high) / 2;
}

/**
 * How far from its peak, towards `limit`, a concave log-likelihood still matters.
 * @type {(concave: (drift: number) => number, peak: number, limit: number) => number}
 */
function reachOf(concave, peak, limit) {
  const negligible = concave(peak) - 6;
  while (Math.abs(limit - peak) > 1e-9 && concave((peak + limit) / 2) < negligible)
    limit = (peak + limit) / 2;
  return limit;
}

/** @type {(weights: number[], values: number[]) => {mean: number, spread: number}} */
function weighed(weights, values) {
  const total = weights.reduce((sum, weight) => sum + weight);
  const mean = values.reduce((sum, value, i) => sum + weights[i] * value, 0) / total;
  const variance = values.reduce((sum, value, i) => sum + weights[i] * (value - mean) ** 2, 0) / total;
  return { mean, spread: Math.sqrt(variance) };
}

/**
 * Results are in seconds. The offset holds at the newest sample, and counts from that sample's `above`.
 * @param {Sample[]} samples By time; at least one.
 * @param {number} lastDrift
 */
export function fitClock(samples, lastDrift) {
  const newest = samples[samples.length - 1];
  const sinceMean =
    samples.reduce((sum, { time }) => sum + toSeconds(newest.time - time), 0) / samples.length;
  /** @param {(sample: Sample) => number} delay */
  const floorOf = (delay) =>
    new Floor(
      samples.map((each) => ({
        time: sinceMean - toSeconds(newest.time - each.time),
        value: toSeconds(delay(each)),
      })),
    );
  const up = floorOf(({ above }) => above - newest.above);
  const down = floorOf(({ below }) => newest.above - below);
  const upGap = up.gap(lastDrift);
  const downGap = down.gap(-lastDrift);

  /** @param {number} drift */
  const likelihood = (drift) =>
    up.height(drift) / upGap + down.height(-drift) / downGap - Math.abs(drift) / usualDrift;
  const peak = peakOf(likelihood);
  const low = reachOf(likelihood, peak, -largestDrift);
  const high = reachOf(likelihood, peak, largestDrift);
  const best = likelihood(peak);
  const steps = 24;
  const drifts = Array.from({ length: steps }, (_, step) => low + ((high - low) * (step + 0.5)) / steps);
  const weights = drifts.map((drift) => Math.exp(Math.min(likelihood(drift) - best, 0)));
  drifts.push(peak);
  weights.push(1e-3);

  const drift = weighed(weights, drifts);
  const middles = drifts.map((each) => (up.height(each) - down.height(-each)) / 2 + each * sinceMean);
  const offset = weighed(weights, middles);
  // Where one direction is much rougher, its least delay is further from the truth than the other's.
  const lopsided = Math.max(upGap, downGap) > 3 * Math.min(upGap, downGap);
  return {
    offset: offset.mean,
    lean: lopsided ? (downGap - upGap) / 2 : 0,
    offsetError: Math.hypot(offset.spread, upGap / 2, downGap / 2),
    drift: drift.mean,
    driftError: drift.spread,
    corridor: Math.max(up.height(drift.mean) + down.height(-drift.mean), 0),
  };
}
