// A rule set's windows as they are for one chart, in whole nanoseconds.
import { fromSeconds, scaled } from '../time/units.js';

/** @import { JudgedChart, Rules, TimingWindow } from './types.js' */
/** @typedef {{early: number, late: number}} Span */

const usualDifficulty = 5;

/** @type {(table: Span[], error: number) => number} */
function rankIn(table, error) {
  let rank = 0;
  while (rank < table.length && (error < -table[rank].early || error > table[rank].late)) ++rank;
  return rank;
}

export class Windows {
  #press;
  #release;

  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   */
  constructor(rules, chart) {
    const difficulty = chart.overallDifficulty ?? usualDifficulty;
    const scale = rules.scaled ? (chart.windowScale ?? 1) : 1;
    /** @type {(window: TimingWindow, inner: Span) => Span} */
    const fit = (window, inner) => {
      const less = scaled(fromSeconds(window.narrowing), difficulty);
      return {
        early: Math.max(scaled(fromSeconds(window.early) - less, scale), inner.early),
        late: Math.max(scaled(fromSeconds(window.late) - less, scale), inner.late),
      };
    };
    let take = { early: 0, late: 0 };
    let letUp = take;
    this.#press = rules.grades.map((grade) => (take = fit(grade.press, take)));
    this.#release = rules.grades.map((grade) => (letUp = fit(grade.release, letUp)));

    /** In which a press takes a note. */
    this.take = fit(rules.missWindow, take);
    /** In which a release has a grade. */
    this.letUp = letUp;
    this.mine = fromSeconds(rules.mineWindow);
    this.empty = fromSeconds(rules.emptyWindow);
    this.letGo = fromSeconds(rules.letGo);
    this.rollGap = fromSeconds(rules.rollGap);
    /** No input bears on a note that is further ahead. */
    this.reach = Math.max(this.take.early, letUp.early, this.mine, this.empty);
    /** A rank is a grade's place in the rule set, best first. */
    this.missRank = rules.grades.length;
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
