// How a game judges: a rule set is a table of windows and scores. Times are seconds of real time.
import { TactusError } from '../error.js';
import { fromMilliseconds, fromSeconds, toSeconds } from '../time/units.js';

/** @import { Grade, Rules, TimingWindow } from './types.js' */

const maxGrades = 8;
const longestWindow = 5;
const picks = ['nearest', 'nearest-later', 'earliest', 'combo'];
const holdRules = ['release', 'release-or-keep', 'keep'];

/** @param {number} milliseconds */
const ms = (milliseconds) => toSeconds(fromMilliseconds(milliseconds));

/** @type {(early: number, narrowing?: number, late?: number) => TimingWindow} */
const within = (early, narrowing = 0, late = early) =>
  Object.freeze({ early: ms(early), late: ms(late), narrowing: ms(narrowing) });

/** @type {(name: string, press: TimingWindow, release: TimingWindow, score: number, keepsCombo?: boolean) => Grade} */
const gradeOf = (name, press, release, score, keepsCombo = true) =>
  Object.freeze({ name, press, release, score, keepsCombo });

/** @type {(name: string, window: number, score: number, keepsCombo?: boolean) => Grade} */
const grade = (name, window, score, keepsCombo) =>
  gradeOf(name, within(window), within(window), score, keepsCombo);

/** @type {(name: string, window: number, narrowing: number, score: number) => Grade} */
const maniaGrade = (name, window, narrowing, score) =>
  gradeOf(name, within(window, narrowing), within(window * 1.5, narrowing * 1.5), score);

/** @type {(name: string, grades: Grade[], more?: Partial<Rules>) => Rules} */
const ruleSet = (name, grades, more) =>
  Object.freeze({
    name,
    grades: Object.freeze(grades),
    missWindow: within(0),
    missScore: 0,
    pick: 'nearest',
    holds: 'release',
    letGo: 0,
    heldScore: 0,
    rollGap: ms(500),
    mineWindow: 0,
    mineScore: 0,
    emptyWindow: 0,
    scaled: false,
    ...more,
  });

const builtIn = Object.freeze([
  ruleSet('classic', [grade('perfect', 34, 1000), grade('great', 64, 500), grade('good', 90, 100)], {
    missWindow: within(134),
  }),
  ruleSet('simple', [grade('great', 41.7, 3), grade('good', 83.3, 2), grade('bad', 166.7, 1)]),
  ruleSet(
    'stepmania',
    [
      grade('marvelous', 22.5, 3),
      grade('perfect', 45, 2),
      grade('great', 90, 1),
      grade('good', 135, 0, false),
      grade('boo', 180, 0, false),
    ],
    { pick: 'nearest-later', holds: 'keep', letGo: ms(250), heldScore: 3, mineWindow: ms(90), mineScore: -2 },
  ),
  ruleSet(
    'itg',
    [
      grade('fantastic', 23, 5),
      grade('excellent', 44.5, 4),
      grade('great', 103.5, 2),
      grade('decent', 136.5, 0, false),
      grade('way-off', 181.5, -6, false),
    ],
    {
      missScore: -12,
      pick: 'nearest-later',
      holds: 'keep',
      letGo: ms(321.5),
      heldScore: 5,
      rollGap: ms(351.5),
      mineWindow: ms(71.5),
      mineScore: -6,
    },
  ),
  ruleSet(
    'osu-mania',
    [
      maniaGrade('perfect', 16, 0, 320),
      maniaGrade('great', 64, 3, 300),
      maniaGrade('good', 97, 3, 200),
      maniaGrade('ok', 127, 3, 100),
      maniaGrade('meh', 151, 3, 50),
    ],
    { missWindow: within(188, 3), pick: 'earliest' },
  ),
  ruleSet(
    'beatoraja',
    [
      gradeOf('pgreat', within(20), within(120), 2),
      gradeOf('great', within(60), within(160), 1),
      gradeOf('good', within(150), within(200), 0),
      gradeOf('bad', within(220, 0, 280), within(220, 0, 280), 0, false),
    ],
    { pick: 'combo', emptyWindow: ms(500), scaled: true },
  ),
]);

/**
 * `classic`, `simple`, `stepmania`, `itg`, `osu-mania` and `beatoraja`.
 * @returns {readonly Rules[]}
 */
export function builtInRules() {
  return builtIn;
}

/**
 * One of the built-in rule sets, in any letter case. Throws `TactusError`.
 * @param {string} name
 * @returns {Rules}
 */
export function rulesNamed(name) {
  const found = builtIn.find((rules) => rules.name === String(name).toLowerCase());
  if (found) return found;
  throw new TactusError(
    `no rule set is called '${name}'; there are ${builtIn.map((one) => one.name).join(', ')}`,
  );
}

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

/**
 * Throws `TactusError` unless the grades have distinct names and widening windows of at most 5 s.
 * @param {Rules} rules
 */
export function checkRules(rules) {
  if (!(rules?.grades?.length >= 1 && rules.grades.length <= maxGrades)) {
    throw new TactusError(`a rule set needs from 1 to ${maxGrades} grades`);
  }
  const none = grade('', 0, 0);
  rules.grades.forEach(({ name, press, release, score }, rank) => {
    if (!name || name === 'miss' || rules.grades.findIndex((other) => other.name === name) !== rank) {
      throw new TactusError(`each grade needs a name of its own, other than 'miss', not '${name}'`);
    }
    const better = rules.grades[rank - 1] ?? none;
    checkWindow(press, better.press, `the window of '${name}'`);
    checkWindow(release, better.release, `the release window of '${name}'`);
    checkScore(score, `the score of '${name}'`);
  });
  checkWindow(rules.missWindow, none.press, 'the miss window');
  for (const key of /** @type {const} */ (['letGo', 'rollGap', 'mineWindow', 'emptyWindow'])) {
    checkTime(rules[key], key);
  }
  for (const key of /** @type {const} */ (['missScore', 'heldScore', 'mineScore']))
    checkScore(rules[key], key);
  if (!picks.includes(rules.pick)) throw new TactusError(`pick must be one of ${picks.join(', ')}`);
  if (!holdRules.includes(rules.holds)) throw new TactusError(`holds must be one of ${holdRules.join(', ')}`);
}
