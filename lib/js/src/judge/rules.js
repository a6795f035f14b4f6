// How a game judges: a rule set is a table of windows and scores. Times are seconds of real time.
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { fromMilliseconds, toSeconds } from '../time/units.js';

/** @import { Grade, Rules, StyleRules, TimingWindow } from './types.js' */

const maniaFullScore = 300;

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
  Object.freeze({
    ...gradeOf(name, within(window, narrowing), within(window * 1.5, narrowing * 1.5), score),
    ...(score > maniaFullScore && { accuracyScore: maniaFullScore }),
  });

/** @type {(window: number) => TimingWindow} */
const fixed = (window) => Object.freeze({ ...within(window), fixed: true });

/** @type {(...windows: (number | TimingWindow)[]) => readonly TimingWindow[]} */
const table = (...windows) =>
  Object.freeze(windows.map((one) => (typeof one === 'number' ? within(one) : one)));

const five = { press: table(20, 50, 100, 150), release: table(120, 150, 200, 250), emptyBreaksCombo: true };
const fiveScratch = { ...five, press: table(30, 60, 110, 160), release: table(130, 160, 160, 260) };
const sevenScratch = {
  press: table(30, 70, 160, within(230, 0, 290)),
  release: table(130, 170, 210, within(230, 0, 290)),
};

/** @type {StyleRules[]} */
const beatorajaStyles = [
  { style: 'beat-5k', lanes: [0], ...fiveScratch },
  { style: 'beat-5k', ...five },
  { style: 'beat-10k', lanes: [0, 11], ...fiveScratch },
  { style: 'beat-10k', ...five },
  { style: 'beat-7k', lanes: [0], ...sevenScratch },
  { style: 'beat-14k', lanes: [0, 15], ...sevenScratch },
  {
    style: 'popn-9k',
    press: table(fixed(20), 50, 117, fixed(183)),
    release: table(fixed(120), 150, 217, fixed(283)),
    rankScales: [0.33, 0.5, 0.7, 1, 1.33],
    emptyBreaksCombo: true,
  },
];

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
    gradesDrops: false,
    styles: Object.freeze([]),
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
    {
      pick: 'combo',
      holds: 'release-or-keep',
      emptyWindow: ms(500),
      scaled: true,
      gradesDrops: true,
      styles: Object.freeze(beatorajaStyles.map((style) => Object.freeze(style))),
    },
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
    `no rule set is called ${inQuotes(name)}; there are ${builtIn.map((one) => one.name).join(', ')}`,
  );
}
