// Rule sets, and the text of a replay.
import assert from 'node:assert/strict';

import { Judge, rulesNamed, writeReplay } from '../../../lib/js/src/index.js';
import { fromSeconds, toSeconds } from '../../../lib/js/src/time/units.js';
import { expectIn } from './values.js';

const windowRow = ({ early, late, narrowing, fixed = false }) => [
  ...[early, late, narrowing].map(fromSeconds),
  fixed,
];

const tableOf = (rules) => ({
  name: rules.name,
  grades: rules.grades.map(({ name, press, release, score, accuracyScore = score, keepsCombo }) => [
    name,
    windowRow(press),
    windowRow(release),
    score,
    accuracyScore,
    keepsCombo,
  ]),
  miss_window: windowRow(rules.missWindow),
  miss_score: rules.missScore,
  pick: rules.pick,
  holds: rules.holds,
  let_go: fromSeconds(rules.letGo),
  held_score: rules.heldScore,
  roll_gap: fromSeconds(rules.rollGap),
  mine_window: fromSeconds(rules.mineWindow),
  mine_score: rules.mineScore,
  empty_window: fromSeconds(rules.emptyWindow),
  scaled: rules.scaled,
  grades_drops: rules.gradesDrops,
  styles: rules.styles.map(({ style, lanes = [], press, release, rankScales = [], emptyBreaksCombo }) => [
    style,
    lanes,
    press.map(windowRow),
    release.map(windowRow),
    rankScales,
    Boolean(emptyBreaksCombo),
  ]),
});

function gradeOf([name, early, late, narrowing]) {
  const window = { early, late, narrowing };
  return { name, press: window, release: window, score: 0, keepsCombo: true };
}

export function checkRuleSet(vector) {
  const judged = () => {
    const base = rulesNamed(vector.rules);
    const rules = { ...base, grades: vector.grades?.map(gradeOf) ?? base.grades };
    new Judge({ rules });
    return rules;
  };
  const message = vector.refused?.replace('5000 ms', '5 s');
  if (message) assert.throws(judged, { name: 'TactusError', message });
  else expectIn(vector, { table: tableOf(judged()) });
}

export function checkReplay(vector) {
  const rounded = (seconds) => toSeconds(fromSeconds(seconds));
  const rows = vector.rows.map(([time, action, value]) => {
    const more = { press: { lane: value }, release: { lane: value }, jump: { to: rounded(value) } };
    return { time: rounded(time), action, ...(more[action] ?? { speed: value }) };
  });
  expectIn(vector, { text: writeReplay(rows) });
}
