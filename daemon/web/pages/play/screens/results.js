// What came of a round, and the two files with which `tactus judge` gives the same.
import { writeReplay } from '/tactus/index.js';
import { Windows } from '/tactus/judge/windows.js';
import { fromSeconds } from '/tactus/time/units.js';

import { find, make, setText } from '../../shared/dom.js';
import { resultOf, results } from '../rounds/results.js';
import { amber, gradeColour, grey, teal, violet } from '../stage/paint.js';
import { showHistogram } from './histogram.js';
import { accuracyText, errorText, pointsText } from './text.js';

/** @import { Result } from '../rounds/results.js' */

const ranks = [
  { letter: 'S', accuracy: 0.95, colour: amber },
  { letter: 'A', accuracy: 0.85, colour: teal },
  { letter: 'B', accuracy: 0.7, colour: teal },
  { letter: 'C', accuracy: 0.5, colour: violet },
];
const lowestRank = { letter: 'D', colour: grey };

/** @type {(name: string, type: string, text: string) => void} */
function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Result} result */
function chartText({ title, chart }) {
  const notes = chart.notes.filter(({ kind }) => kind !== 'mine');
  return JSON.stringify({
    format: 'tactus-chart',
    version: 1,
    title,
    lanes: chart.lanes,
    overall_difficulty: chart.overallDifficulty ?? undefined,
    window_scale: chart.windowScale ?? undefined,
    style: chart.style,
    notes: notes.map(({ time, end, lane, kind }) => ({
      time,
      end,
      lane,
      kind: kind === 'roll' ? kind : undefined,
    })),
    mines: chart.notes.filter(({ kind }) => kind === 'mine').map(({ time, lane }) => ({ time, lane })),
  });
}

/** @param {Result} result */
function showGrades({ rules, score }) {
  const counts = [...score.grades, score.misses];
  const total = counts.reduce((sum, count) => sum + count);
  const rows = counts.flatMap((count, rank) => {
    const grade = rules.grades[rank]?.name ?? 'miss';
    const share = make('dd', { className: 'share' });
    share.style.color = gradeColour(grade, rules);
    share.style.setProperty('--share', `${(100 * count) / (total || 1)}%`);
    return [make('dt', {}, grade), share, make('dd', { className: 'count' }, String(count))];
  });
  find('#grades').replaceChildren(...rows);
}

/** @param {number} age 0 for the newest. */
export function showResult(age) {
  const result = resultOf(results[age]);
  const { score, rules, judgements, partial } = result;
  const ended = judgements.filter(
    ({ note, outcome }) => note.end !== null && outcome !== 'pending' && outcome !== 'holding',
  );
  const holds = new Set(ended.map(({ index }) => index)).size;
  for (const [id, other] of Object.entries({ '#older': age + 1, '#newer': age - 1 })) {
    find(id).hidden = !results[other];
    find(id).onclick = () => showResult(other);
  }
  find('#partial').hidden = !partial;
  setText(find('#partial'), `Partial: ${partial}`);
  find('#rank').classList.toggle('partial', Boolean(partial));
  const about = [
    `${rules.name} rules`,
    holds > 0 && `${score.held} of ${holds} holds kept`,
    score.minesHit > 0 && `${score.minesHit} ${score.minesHit === 1 ? 'mine' : 'mines'} hit`,
  ];
  setText(find('#result-title'), result.title);
  setText(find('#result-about'), about.filter(Boolean).join(' · '));
  setText(find('#result-score'), pointsText(score.points));
  setText(find('#result-accuracy'), accuracyText(score.accuracy));
  setText(find('#result-combo'), String(score.maxCombo));
  const rank = ranks.find(({ accuracy }) => score.accuracy >= accuracy) ?? lowestRank;
  setText(find('#rank'), rank.letter);
  find('#rank').style.color = rank.colour;
  showGrades(result);

  // By the press alone: a hold's own grade is also its release's.
  const windows = new Windows(rules, result.chart);
  const hits = judgements.flatMap(({ error, note }) => {
    if (error === null) return [];
    const grade = rules.grades[windows.lanes[note.lane].pressRank(fromSeconds(error))]?.name ?? 'miss';
    return [{ error, colour: gradeColour(grade, rules) }];
  });
  showHistogram(find('#errors'), hits, 0.09);
  const timing = `On average ${errorText(score.meanError)}, spread ${Math.round(score.errorSpread * 1000)} ms`;
  setText(find('#timing'), hits.length > 0 ? timing : 'No note was hit.');

  find('#save-replay').onclick = () => save('replay.csv', 'text/csv', writeReplay(result.replay));
  find('#save-chart').onclick = () => save('chart.json', 'application/json', chartText(result));
}
