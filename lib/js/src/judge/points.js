// What results are worth. A `count` of 1 puts one in a tally, and -1 takes it out again.
import { fromSeconds } from '../time/units.js';

/** @import { Tally } from './scoresheet.js' */
/** @import { Grade, JudgedChart, Judgement, Rules } from './types.js' */
/** @import { Windows } from './windows.js' */

/** @param {Grade} grade */
const accuracyScore = (grade) => grade.accuracyScore ?? grade.score;

/**
 * A rank past the last grade is a miss.
 * @type {(tally: Tally, rules: Rules, rank: number, count: number) => void}
 */
export function countGrade(tally, rules, rank, count) {
  const grade = rules.grades.at(rank);
  if (grade) tally.grades = tally.grades.map((before, at) => (at === rank ? before + count : before));
  else tally.misses += count;
  tally.points += count * (grade?.score ?? rules.missScore);
  if (grade) tally.bonus += count * (grade.score - accuracyScore(grade));
  tally.mostPoints += count * accuracyScore(rules.grades[0]);
}

/** @type {(tally: Tally, nanoseconds: number, count: number) => void} */
export function countError(tally, nanoseconds, count) {
  tally.errors += count;
  tally.errorSum += count * nanoseconds;
  tally.errorSquares += count * nanoseconds * nanoseconds;
  if (nanoseconds < 0) tally.early += count;
  if (nanoseconds > 0) tally.late += count;
}

/** @type {(tally: Tally, rules: Rules, kept: boolean, count: number) => void} */
export function countHold(tally, rules, kept, count) {
  tally[kept ? 'held' : 'dropped'] += count;
  if (kept) tally.points += count * rules.heldScore;
  tally.mostPoints += count * rules.heldScore;
}

/** @type {(tally: Tally, rules: Rules, count: number) => void} */
export function countExplosion(tally, rules, count) {
  tally.minesHit += count;
  tally.points += count * rules.mineScore;
}

/**
 * Takes out all that a finished judgement put in, but for the combo.
 * @type {(tally: Tally, rules: Rules, windows: Windows, judgement: Judgement) => void}
 */
export function withdraw(tally, rules, windows, { note, outcome, grade, error }) {
  if (outcome === 'exploded') countExplosion(tally, rules, -1);
  if (note.kind === 'mine') return;
  const rank = rules.grades.findIndex(({ name }) => name === grade);
  countGrade(tally, rules, rank < 0 ? windows.missRank : rank, -1);
  if (error !== null && windows.lanes[note.lane].pressRank(fromSeconds(error)) < windows.missRank) {
    countError(tally, fromSeconds(error), -1);
    if (note.end !== null) countHold(tally, rules, outcome === 'hit', -1);
  } else if (note.end !== null) {
    tally.mostPoints -= rules.heldScore;
  }
}

/** @type {(rules: Rules, chart: JudgedChart) => number} */
export function maxPoints(rules, chart) {
  const best = Math.max(0, rules.missScore, ...rules.grades.map(({ score }) => score));
  let points = 0;
  for (const { kind, end } of chart.notes) {
    points += kind === 'mine' ? Math.max(rules.mineScore, 0) : best;
    if (end !== null) points += Math.max(rules.heldScore, 0);
  }
  return points;
}
