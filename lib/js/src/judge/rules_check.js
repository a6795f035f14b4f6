// What a rule set must be like for a judge to use it.
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { fromSeconds } from '../time/units.js';

/** @import { Rules, StyleRules, TimingWindow } from './types.js' */

const maxGrades = 8;
const longestWindow = 5;
const picks = ['nearest', 'nearest-later', 'earliest', 'combo'];
const holdRules = ['release', 'release-or-keep', 'keep'];
const bmsRanks = 5;
const none = { early: 0, late: 0, narrowing: 0 };

/** @type {(time: number, what: string) => void} */
function checkTime(time, what) {
  if (typeof time !== 'number' || !(time >= 0 && time <= longestWindow)) {
    throw new TactusError(`${what} must be from 0 to ${longestWindow} s`);
  }
}

/** @type {(window: TimingWindow, inner: TimingWindow, what: string) => void} */
function checkWindow(window, inner, what) {
  for (const time of [window?.early, window?.late, window?.narrowing]) checkTime(time, what);
  if (fromSeconds(window.narrowing) * 10 > fromSeconds(Math.min(window.early, window.late))) {
    throw new TactusError(`${what} narrows to nothing before overall difficulty 10`);
  }
  if (window.early < inner.early || window.late < inner.late) {
    throw new TactusError(`${what} is narrower than that of a better grade; list the best grade first`);
  }
}

/** @type {(score: number, what: string) => void} */
function checkScore(score, what) {
  if (!Number.isInteger(score)) throw new TactusError(`${what} must be a whole number`);
}

/** @type {(style: StyleRules, gradeCount: number) => void} */
function checkStyle({ style, press, release, rankScales = [] }, gradeCount) {
  if (!style || typeof style !== 'string') throw new TactusError('a style needs a name');
  const what = `the style ${inQuotes(style)}`;
  for (const windows of [press, release]) {
    if (windows?.length !== gradeCount) {
      throw new TactusError(`${what} needs a window and a release for each grade`);
    }
    windows.forEach((window, rank) => checkWindow(window, windows[rank - 1] ?? none, `a window of ${what}`));
  }
  const inRange = rankScales.every((scale) => scale >= 0.01 && scale <= 10);
  if (rankScales.length > 0 && (rankScales.length !== bmsRanks || !inRange)) {
    throw new TactusError(`the rank scales of ${what} must be five numbers from 0.01 to 10`);
  }
}

/**
 * Throws `TactusError` unless the grades have distinct names and widening windows of at most 5 s.
 * @param {Rules} rules
 */
export function checkRules(rules) {
  if (!(rules?.grades?.length >= 1 && rules.grades.length <= maxGrades)) {
    throw new TactusError(`a rule set needs from 1 to ${maxGrades} grades`);
  }
  rules.grades.forEach(({ name, press, release, score, accuracyScore = score }, rank) => {
    if (!name || name === 'miss' || rules.grades.findIndex((other) => other.name === name) !== rank) {
      throw new TactusError(`each grade needs a name of its own, other than 'miss', not ${inQuotes(name)}`);
    }
    const better = rules.grades[rank - 1] ?? { press: none, release: none };
    checkWindow(press, better.press, `the window of ${inQuotes(name)}`);
    checkWindow(release, better.release, `the release window of ${inQuotes(name)}`);
    checkScore(score, `the score of ${inQuotes(name)}`);
    checkScore(accuracyScore, `the accuracy score of ${inQuotes(name)}`);
  });
  checkWindow(rules.missWindow, none, 'the miss window');
  for (const key of /** @type {const} */ (['letGo', 'rollGap', 'mineWindow', 'emptyWindow'])) {
    checkTime(rules[key], key);
  }
  for (const key of /** @type {const} */ (['missScore', 'heldScore', 'mineScore']))
    checkScore(rules[key], key);
  if (!picks.includes(rules.pick)) throw new TactusError(`pick must be one of ${picks.join(', ')}`);
  if (!holdRules.includes(rules.holds)) throw new TactusError(`holds must be one of ${holdRules.join(', ')}`);
  for (const style of rules.styles ?? []) checkStyle(style, rules.grades.length);
}
