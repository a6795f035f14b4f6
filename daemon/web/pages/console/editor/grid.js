// A song's grid, as the native chart's `tempo` has it. Each change gives a new one.
import { TempoMap } from '/tactus/index.js';
import { gridOf } from '/tactus/time/tempo_map.js';
import { fromSeconds, toSeconds } from '/tactus/time/units.js';

/**
 * @typedef {object} Plan
 * @property {number} first_beat
 * @property {{quarter: number, bpm: number}[]} bpms
 * @property {{quarter: number, seconds: number}[]} stops
 * @property {{quarter: number, seconds: number}[]} delays
 * @property {{from: number, to: number}[]} warps
 * @property {{bar: number, meter: string, quarters?: number}[]} meters
 */

/** Finer than any song is long enough to show. @param {number} value */
const tidy = (value) => Number(value.toFixed(6));

export class Grid {
  /** Throws if it is out of range. @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    /** @type {(stops: Plan['stops'], delay: boolean) => {at: number, length: number}[]} */
    const stopsOf = (stops, delay) =>
      stops.map(({ quarter, seconds }) => ({ at: quarter, length: seconds, delay }));
    this.map = new TempoMap({
      firstBeat: plan.first_beat,
      tempos: plan.bpms.map(({ quarter, bpm }) => ({ at: quarter, bpm })),
      stops: [...stopsOf(plan.stops, false), ...stopsOf(plan.delays, true)],
      warps: plan.warps,
      meters: plan.meters.map(({ bar, meter, quarters }) => ({ bar, meter, length: quarters })),
    });
  }

  /** The first beat of the bar that `time` is in, and of the next. @param {number} time */
  barAround(time) {
    const beat = Math.floor(this.map.beatsAt(time + 0.001));
    const { beatInBar, beatsInBar } = this.map.placeOf(beat);
    return [beat - beatInBar, beat - beatInBar + beatsInBar];
  }

  /**
   * @param {number} time
   * @param {string} step `bar`, or so many beats. With 0 it is only rounded to a millisecond.
   */
  snap(time, step) {
    if (step === '0') return Math.round(time * 1000) / 1000;
    if (step !== 'bar')
      return this.map.positionAt(Math.round(this.map.beatsAt(time) / Number(step)) * Number(step));
    const [before, after] = this.barAround(time).map((beat) => this.map.positionAt(beat));
    return time - before < after - time ? before : after;
  }

  /** @param {number} seconds */
  movedBy(seconds) {
    return new Grid({ ...this.plan, first_beat: tidy(this.plan.first_beat + seconds) });
  }

  /** @type {(place: (quarter: number) => number, more?: Partial<Plan>) => Plan} */
  #withPlaces(place, more) {
    const { bpms, stops, delays, warps } = this.plan;
    /** @type {<T extends {quarter: number}>(list: T[]) => T[]} */
    const moved = (list) => list.map((item) => ({ ...item, quarter: place(item.quarter) }));
    const movedWarps = warps.map(({ from, to }) => ({ from: place(from), to: place(to) }));
    return {
      ...this.plan,
      bpms: moved(bpms),
      stops: moved(stops),
      delays: moved(delays),
      warps: movedWarps,
      ...more,
    };
  }

  /** The beats stay, and the one nearest to `time` starts a bar. @param {number} time */
  withDownbeatAt(time) {
    const grid = gridOf(this.map);
    const beat = Math.round(this.map.beatsAt(time));
    const { beatInBar, beatsInBar } = this.map.placeOf(beat);
    if (beatInBar === 0) return this;
    // The song's first bar line becomes bar 1.
    const earlier = this.map.positionAt(beatInBar - beatsInBar) >= 0;
    const by = grid.quartersOf(beatInBar - (earlier ? beatsInBar : 0));
    return new Grid(
      this.#withPlaces((quarter) => quarter - by, { first_beat: toSeconds(grid.positionAt(by)) }),
    );
  }

  /** The same changes of tempo, with `factor` beats for each one. @param {number} factor */
  scaledBy(factor) {
    const plan = this.#withPlaces((quarter) => quarter * factor);
    const meters = plan.meters.map((meter) => ({ ...meter, bar: Math.round(meter.bar * factor) }));
    return new Grid({
      ...plan,
      meters,
      bpms: plan.bpms.map(({ quarter, bpm }) => ({ quarter, bpm: bpm * factor })),
    });
  }

  /**
   * Steady from the line of the bar that `time` is in; or with none, all through from the first beat.
   * @type {(bpm: number, time: number | null) => Grid}
   */
  withBpm(bpm, time) {
    const from = time === null ? 0 : Math.max(gridOf(this.map).quartersOf(this.barAround(time)[0]), 0);
    /** @type {<T extends {quarter: number}>(list: T[]) => T[]} */
    const before = (list) => list.filter(({ quarter }) => from > 0 && quarter < from);
    const { bpms, stops, delays, warps } = this.plan;
    return new Grid({
      ...this.plan,
      bpms: [
        ...(from > 0 && before(bpms).length === 0 ? [{ quarter: 0, bpm: bpms[0].bpm }] : before(bpms)),
        { quarter: from, bpm },
      ],
      stops: before(stops),
      delays: before(delays),
      warps: warps.filter(({ to }) => to <= from),
    });
  }

  /** What is at `from` comes to lie at `to`, by another tempo since the last change. @type {(from: number, to: number) => Grid} */
  stretched(from, to) {
    const grid = gridOf(this.map);
    const quarters = grid.quartersAt(fromSeconds(from));
    const { bpms } = this.plan;
    const index = Math.max(
      bpms.findLastIndex(({ quarter }) => quarter < quarters),
      0,
    );
    const anchor = toSeconds(grid.positionAt(index === 0 ? 0 : bpms[index].quarter));
    const factor = (from - anchor) / (to - anchor);
    if (!(factor > 0.5 && factor < 2)) return this;
    return new Grid({
      ...this.plan,
      bpms: bpms.map((one, i) => (i === index ? { ...one, bpm: tidy(one.bpm * factor) } : one)),
    });
  }

  /** From the bar that `time` is in; or with none, all through. @type {(meter: string, time: number | null) => Grid} */
  withMeter(meter, time) {
    const bar = time === null ? 0 : Math.max(this.map.placeOf(this.barAround(time)[0]).bar, 0);
    const before = this.plan.meters.length > 0 ? this.plan.meters : [{ bar: 0, meter: '4/4' }];
    return new Grid({
      ...this.plan,
      meters: [...before.filter((one) => bar > 0 && one.bar < bar), { bar, meter }],
    });
  }
}
