// The text that stands over a round.
import { Pulse } from '/tactus/index.js';
import { clamp } from '/tactus/time/units.js';

import { isConnected, showSync } from '../../shared/connection.js';
import { find, setText } from '../../shared/dom.js';
import { gradeColour } from '../stage/paint.js';
import { reducedMotion } from '../stage/stage.js';
import { accuracyText, errorText, pointsText } from './text.js';

/** @import { Frame, Judgement, Rules, State, Sync } from '/tactus/index.js' */
/** @import { Game } from '../rounds/game.js' */
/** @import { Song } from '../song.js' */
/** @import { Field } from '../stage/field.js' */

/** @type {Partial<Record<State, string>>} */
const banners = {
  stopped: 'Waiting for the music',
  paused: 'Paused',
  listening: 'Listening for the beat…',
  silent: 'Waiting for the music',
};
const pop = new Pulse();
const shownSeconds = 0.9;
const [title, badge, score, accuracy, progress, verdict, grade, error, combo, banner] = [
  ...['#title', '#sync', '#score', '#accuracy', '#progress'],
  ...['#verdict', '#grade', '#error', '#combo', '#banner'],
].map((selector) => find(selector));
const restart = find('#hud .restart');
let gradedAt = -Infinity;

/** @type {(judgement: Judgement, rules: Rules, time: number) => void} */
export function showGrade(judgement, rules, time) {
  const { outcome, note } = judgement;
  if (outcome === 'avoided') return;
  const word = outcome === 'exploded' ? 'mine' : outcome === 'dropped' ? 'let go' : judgement.grade;
  const off = note.end !== null && outcome !== 'holding' ? judgement.releaseError : judgement.error;
  setText(grade, word);
  setText(error, off === null || word === rules.grades[0].name ? '' : errorText(off));
  verdict.style.color = gradeColour(word, rules);
  gradedAt = time;
}

/** @type {(frame: Frame, sync: Sync, song: Song, game: Game, field: Field) => void} */
export function showHud(frame, sync, song, game, field) {
  const { round } = game;
  const tally = round?.judge.score() ?? { points: 0, accuracy: 1, combo: 0 };
  setText(title, song.titleOf(frame));
  showSync(badge, sync);
  restart.toggleAttribute('hidden', !song.isSong);
  setText(score, pointsText(tally.points));
  setText(accuracy, accuracyText(tally.accuracy));
  setText(combo, tally.combo > 1 ? String(tally.combo) : '');
  const justEnded = round?.over && round.progress > 0;
  const waiting = justEnded ? '' : song.heard.news || (banners[frame.state] ?? '');
  const leadIn = frame.countsInTo !== null && frame.state === 'playing' ? 'Get ready' : '';
  setText(banner, isConnected(sync) ? game.newsAt(frame) || waiting || leadIn : 'Waiting for the daemon…');
  progress.style.transform = `scaleX(${clamp(round?.progress ?? 0, 0, 1)})`;

  const since = (frame.time - gradedAt) / 1000;
  verdict.style.left = `${field.verdict.x}px`;
  verdict.style.top = `${field.verdict.y}px`;
  grade.style.opacity = error.style.opacity = String(clamp((shownSeconds - since) * 5, 0, 1));
  grade.style.scale = String(reducedMotion.matches || since > shownSeconds ? 1 : pop.scaleAfter(since));
}
