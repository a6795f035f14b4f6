// A rule set's windows as they are for one chart, in whole nanoseconds.
import { fromSeconds, scaled } from '../time/units.js';

/** @import { JudgedChart, Rules, StyleRules, TimingWindow } from './types.js' */
/** @typedef {{early: number, late: number}} Span */

const usualDifficulty = 5;

/** @type {(a: Span, b: Span) => Span} */
const wider = (a, b) => ({ early: Math.max(a.early, b.early), late: Math.max(a.late, b.late) });

/** @type {(table: Span[], error: number) => number} */
function rankIn(table, error) {
  let rank = 0;
  while (rank < table.length && (error < -table[rank].early || error > table[rank].late)) ++rank;
  return rank;
}

/** @type {(rules: Rules, chart: JudgedChart, lane: number) => StyleRules} */
function styleOf({ styles = [], grades }, chart, lane) {
  const found = styles.find(
    ({ style, lanes = [] }) =>
      style.toLowerCase() === chart.style?.toLowerCase() && (lanes.length === 0 || lanes.includes(lane)),
  );
  if (found) return found;
  return { style: '', press: grades.map((one) => one.press), release: grades.map((one) => one.release) };
}

/**
 * A scale that is no rank's comes from `#DEFEXRANK`, which is a share of rank 2.
 * @type {(scale: number, rankScales?: readonly number[]) => number}
 */
function scaleFor(scale, rankScales = []) {
  return rankScales.length === 0 ? scale : (rankScales[scale * 4 - 1] ?? (scale / 0.75) * rankScales[2]);
}

/**
 * Each of the result holds those before it.
 * @type {(windows: readonly TimingWindow[], difficulty: number, scale: number) => Span[]}
 */
function fitted(windows, difficulty, scale) {
  /** @type {Span[]} */
  const spans = [];
  let limit = { early: Infinity, late: Infinity };
  for (const { early, late, narrowing, fixed } of [...windows].reverse()) {
    const less = scaled(fromSeconds(narrowing), difficulty);
    const factor = fixed ? 1 : scale;
    spans.unshift({
      early: Math.min(scaled(fromSeconds(early) - less, factor), limit.early),
      late: Math.min(scaled(fromSeconds(late) - less, factor), limit.late),
    });
    if (fixed) limit = spans[0];
  }
  for (let rank = 1; rank < spans.length; ++rank) spans[rank] = wider(spans[rank], spans[rank - 1]);
  return spans;
}

export class LaneWindows {
  #press;
  #release;

  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   * @param {number} lane
   */
  constructor(rules, chart, lane) {
    const style = styleOf(rules, chart, lane);
    const difficulty = chart.overallDifficulty ?? usualDifficulty;
    const scale = rules.scaled ? scaleFor(chart.windowScale ?? 1, style.rankScales) : 1;
    this.#press = fitted(style.press, difficulty, scale);
    this.#release = fitted(style.release, difficulty, scale);
    const last = rules.grades.length - 1;
    /** In which a press takes a note. */
    this.take = wider(this.#press[last], fitted([rules.missWindow], difficulty, scale)[0]);
    /** In which a release has a grade. */
    this.letUp = this.#release[last];
    this.emptyBreaksCombo = style.emptyBreaksCombo;
  }

  /** @param {number} error */
  pressRank(error) {
    return rankIn(this.#press, error);
  }

  /** @param {number} error */
  releaseRank(error) {
    return rankIn(this.#release, error);
  }
}

export class Windows {
  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   */
  constructor(rules, chart) {
    this.lanes = Array.from({ length: chart.lanes }, (_, lane) => new LaneWindows(rules, chart, lane));
    this.mine = fromSeconds(rules.mineWindow);
    this.empty = fromSeconds(rules.emptyWindow);
    this.letGo = fromSeconds(rules.letGo);
    this.rollGap = fromSeconds(rules.rollGap);
    const earliest = this.lanes.map(({ take, letUp }) => Math.max(take.early, letUp.early));
    /** No input bears on a note that is further ahead. */
    this.reach = Math.max(this.mine, this.empty, ...earliest);
    this.soonestMiss = Math.min(...this.lanes.map(({ take }) => take.late));
    /** No note or release may be later than this. */
    this.longestWait = Math.max(0, ...this.lanes.map(({ take, letUp }) => Math.max(take.late, letUp.late)));
    /** A rank is a grade's place in the rule set, best first. */
    this.missRank = rules.grades.length;
  }
}
