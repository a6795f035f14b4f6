import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  builtInRules,
  Calibrator,
  Judge,
  judgeReplay,
  rulesNamed,
  TempoMap,
  writeReplay,
} from '../../lib/js/src/index.js';
import { scratch, tactus } from './support/daemon.js';
import { chartOf, dice, perform, randomGame, randomPlay, resultOf } from './support/judge_plays.js';
import { vectors } from './support/vectors.js';

const milliseconds = (seconds) => (seconds === null ? null : Math.round(seconds * 1e9) / 1e6);
const decided = (judge) => judge.judgements().filter(({ outcome }) => outcome !== 'pending');

/** What `tactus judge --json` prints. */
function printed(judge) {
  const score = judge.score();
  const calibrator = new Calibrator();
  for (const { error, outcome } of judge.judgements())
    if (error !== null && outcome !== 'miss') calibrator.add(error);
  const notes = [];
  const mines = [];
  for (const { note, outcome, grade, error, releaseError } of decided(judge)) {
    const { time, lane, end } = note;
    const tail =
      end === null ? {} : { end, held: outcome === 'hit', release_error_ms: milliseconds(releaseError) };
    if (note.kind === 'mine') mines.push({ time, lane, exploded: outcome === 'exploded' });
    else notes.push({ time, lane, grade, error_ms: milliseconds(error), ...tail });
  }
  const grades = judge.rules().grades.map(({ name }, rank) => [name, score.grades[rank]]);
  return {
    rules: judge.rules().name,
    score: score.points,
    max_score: score.maxPoints,
    max_combo: score.maxCombo,
    accuracy: score.accuracy,
    grades: { ...Object.fromEntries(grades), miss: score.misses },
    early: score.early,
    late: score.late,
    mean_error_ms: milliseconds(score.meanError),
    error_spread_ms: milliseconds(score.errorSpread),
    suggested_offset_ms: milliseconds(calibrator.suggest().change),
    held: score.held,
    dropped: score.dropped,
    mines_hit: score.minesHit,
    empty_presses: score.emptyPresses,
    notes,
    mines,
  };
}

function chartFile(play) {
  const { notes } = chartOf(play);
  const kind = (note) => (note.kind === 'roll' ? note : { ...note, kind: undefined });
  return JSON.stringify({
    ...play,
    rules: null,
    offsets: null,
    steps: null,
    notes: notes.filter((note) => note.kind !== 'mine').map(kind),
    mines: notes.filter((note) => note.kind === 'mine').map(kind),
  });
}

test('the vectors', () => {
  for (const vector of vectors('judge')) {
    if (vector.taps) {
      const calibrator = new Calibrator();
      const frame = { tempo: new TempoMap(vector.bpm) };
      for (const position of vector.taps)
        calibrator.tap(frame, { position, playing: true, speed: vector.speed });
      assert.deepEqual(calibrator.suggest(), vector.result, vector.name);
    } else {
      assert.deepEqual(resultOf(perform(vector)), vector.result, vector.name);
    }
  }
});

test('a random play has the result that tactus judge gives for its replay', async () => {
  const { write } = scratch();
  const seen = new Set();
  for (let seed = 0; seed < 80; ++seed) {
    const any = dice(seed);
    const play = seed % 4 === 0 ? randomGame(any, 60, 200) : randomPlay(any, any(1, 200), any(10, 1500));
    const { judge } = perform(play);
    const files = [write('chart.json', chartFile(play)), write('replay.csv', writeReplay(judge.replay()))];
    const { output, errors } = await tactus('judge', ...files, '--rules', play.rules, '--json');
    assert.equal(errors, '', `seed ${seed}`);
    assert.deepEqual(printed(judge), JSON.parse(output), `seed ${seed}`);
    seen.add(play.rules);
    for (const { outcome } of judge.judgements()) seen.add(outcome);
  }
  assert.equal(seen.size, builtInRules().length + 7, 'every rule set and every outcome is met');
});

test('a replay gives its result again', () => {
  for (let seed = 0; seed < 200; ++seed) {
    const play = (seed % 2 ? randomGame : randomPlay)(dice(seed), 40, 120);
    const { judge } = perform(play);
    const again = judgeReplay(chartOf(play), play.rules, judge.replay());
    assert.deepEqual([again.score(), decided(again)], [judge.score(), decided(judge)], `seed ${seed}`);
    const { points, maxPoints, maxCombo } = judge.score();
    assert.ok(points <= maxPoints && maxCombo <= play.notes.length, `seed ${seed}`);
  }
});

test('the jumps of a replay of version 1 still add up', () => {
  const press = { time: 1, action: 'press', lane: 0 };
  const replay = [press, { time: 2, action: 'jump', to: 0.5 }, press];
  const judge = judgeReplay(chartOf({ lanes: 1, notes: [[1, 0]] }), 'classic', replay);
  assert.deepEqual([judge.score().points, judge.score().maxCombo], [2000, 2]);
  assert.equal(writeReplay(judge.replay()), 'time,lane,action,value\n1,0,press,\n2,,jump,0.5\n1,0,press,\n');
});

test('an input that is later than the journal reaches still corrects the score', () => {
  const chart = chartOf({ lanes: 1, notes: Array.from({ length: 1000 }, (_, second) => [second, 0]) });
  const judge = new Judge({ chart });
  assert.equal(judge.finish().length, 1000);
  judge.press(0, 1.04);
  assert.deepEqual(
    judge.finish().map(({ index, grade }) => [index, grade]),
    [[1, 'great']],
  );
  assert.equal(judge.score().misses, 999);
});

test('drawing can ask what became of a note on this pass', () => {
  const chart = chartOf({
    lanes: 2,
    notes: [
      [0.5, 0],
      [0.5, 1],
      [90, 0],
    ],
  });
  const judge = new Judge({ chart });
  const outcomes = () => chart.notes.map((note) => judge.outcomeOf(note));
  judge.press(1, 0.5);
  judge.advance(2);
  assert.deepEqual(outcomes(), ['miss', 'hit', 'pending']);
  assert.equal(judge.outcomeOf({ ...chart.notes[1] }), 'pending');
  judge.jump(2, 0);
  assert.deepEqual(outcomes(), ['pending', 'pending', 'pending']);
  judge.seek(0.2, 0);
  assert.deepEqual(outcomes(), ['miss', 'hit', 'pending']);
});

test('a rule set of your own is used', () => {
  const rules = { ...rulesNamed('Classic'), holds: 'release-or-keep' };
  const judge = new Judge({ rules, chart: chartOf({ lanes: 1, notes: [[1, 0, 'hold', 2]] }) });
  judge.press(0, 1);
  assert.equal(judge.finish()[0].grade, 'perfect');
});

test('bad rules, charts and positions are refused with their cause', () => {
  const classic = rulesNamed('classic');
  const chart = (...notes) => ({ chart: chartOf({ lanes: 1, notes }) });
  for (const [options, message] of [
    [{ rules: 'ddr' }, /no rule set is called 'ddr'; there are classic, simple/],
    [{ rules: { ...classic, grades: [] } }, /from 1 to 8 grades/],
    [{ rules: { ...classic, grades: [...classic.grades].reverse() } }, /list the best grade first/],
    [{ rules: { ...classic, letGo: 250 } }, /letGo must be from 0 to 5 s/],
    [{ rules: { ...classic, pick: 'first' } }, /pick must be one of/],
    [{ rules: { ...rulesNamed('beatoraja'), grades: classic.grades } }, /a release for each grade/],
    [classic, /takes options/],
    ['itg', /takes options/],
    [chart([1, 1]), /note 0 is in lane 1/],
    [chart([2, 0], [1, 0]), /note 1 needs a time/],
    [chart([2, 0, 'hold', 1]), /the end of note 0/],
  ]) {
    assert.throws(() => new Judge(options), { name: 'TactusError', message });
  }
  assert.throws(() => new Judge().press(0, NaN), /a position must be a number/);
  assert.throws(() => new Judge().setRewind('add'), /must be 'keep' or 'rejudge', not 'add'/);
  assert.throws(() => new Judge().setSpeed(0, 0), /a speed must be from 0.01 to 100/);
});
