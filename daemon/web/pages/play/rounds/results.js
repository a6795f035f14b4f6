// The results of the last few rounds. They outlast a reload, for as long as the tab is open.
import { judgeReplay } from '/tactus/index.js';

/** @import { JudgedChart, Judgement, ReplayRow, Rules, Score } from '/tactus/index.js' */

/**
 * @typedef {object} Played
 * @property {string} title
 * @property {JudgedChart} chart
 * @property {string} ruleSet
 * @property {ReplayRow[]} replay
 * @property {string} partial Why it is not of the whole song; empty if it is.
 */
/** @typedef {Played & {rules: Rules, score: Score, judgements: readonly Judgement[]}} Result */

const item = 'tactus.results';
const mostKept = 10;

/** @param {Played} played @returns {Result} */
export function resultOf(played) {
  const judge = judgeReplay(played.chart, played.ruleSet, played.replay);
  return { ...played, rules: judge.rules(), score: judge.score(), judgements: judge.judgements() };
}

/** @returns {Played[]} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(item) ?? '[]').filter(resultOf);
  } catch {
    return [];
  }
}

/** The newest first. */
export const results = stored();

/** @param {Played} played */
export function keep(played) {
  const { lanes, notes, overallDifficulty, windowScale, style } = played.chart;
  results.unshift({ ...played, chart: { lanes, notes, overallDifficulty, windowScale, style } });
  results.splice(mostKept);
  for (let count = results.length; count > 0; count >>= 1) {
    try {
      return sessionStorage.setItem(item, JSON.stringify(results.slice(0, count)));
    } catch {
      // Storage is switched off, or has room only for fewer.
    }
  }
}

/**
 * The replay as if the music had stopped at `time`, or at a later press that hit.
 * @type {(replay: ReplayRow[], time: number, judgements: readonly Judgement[]) => ReplayRow[]}
 */
export function cutAt(replay, time, judgements) {
  const rows = replay.filter(({ action }) => action !== 'stop');
  const turnAt = rows.findLastIndex(
    ({ action }) => action !== 'press' && action !== 'release' && action !== 'speed',
  );
  const turn = rows[turnAt];
  const hit = judgements.findLast(({ error }) => error !== null);
  const lastPress = rows
    .slice(turnAt + 1)
    .findLast(
      (row) =>
        row.action === 'press' && hit?.note.lane === row.lane && Math.abs(row.time - hit.note.time) < 0.25,
    );
  const begins = !turn ? -Infinity : 'to' in turn && turn.action !== 'count-in' ? turn.to : turn.time;
  const end = Math.max(time, begins, (lastPress?.time ?? -Infinity) + 1e-6);
  return [...rows.filter((row, index) => index <= turnAt || row.time <= end), { time: end, action: 'stop' }];
}
