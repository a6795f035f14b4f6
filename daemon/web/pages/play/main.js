// The game's loop, and the way from screen to screen.
import { command, connect } from '../shared/connection.js';
import { find } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { Controls } from './input/controls.js';
import { Game } from './rounds/game.js';
import { Calibration } from './screens/calibration.js';
import { showGrade, showHud } from './screens/hud.js';
import { showMenu } from './screens/menu.js';
import { showResult } from './screens/results.js';
import { Song } from './song.js';
import { sound } from './sounds.js';
import { gradeColour } from './stage/paint.js';
import { Stage } from './stage/stage.js';

/** @import { Judgement, Rules } from '/tactus/index.js' */
/** @typedef {'menu' | 'play' | 'results' | 'calibration'} Screen */

/** A hidden page gets no animation frames, and must still follow the music. */
const slowestPollMs = 250;

/** @type {HTMLCanvasElement} */
const canvas = find('#stage');
const client = connect();
const song = new Song(client);
const game = new Game(song);
const stage = new Stage(canvas);
const calibration = new Calibration(client);
let frame = client.poll();
/** @type {Screen} */
let screen = 'menu';

const controls = new Controls(canvas, {
  lanes: () => (screen === 'play' && !document.querySelector('dialog[open]') ? stage.field.lanes : 0),
  laneAt: (x, y) => stage.field.laneAt(x, y),
  isHolding: (lane) => game.holding.has(lane),
  input(lane, down, stamp) {
    // A song time is as of the last poll, which on a stalled page may be from before a seek.
    step(performance.now());
    if (game.joined) game.round?.input(lane, down, client.songTime(stamp), frame);
    // A hit sounds at once, without waiting for the next animation frame.
    step(performance.now());
  },
});

/**
 * @param {Screen} next
 * @param {number} [asked] When the player asked for it.
 */
function go(next, asked = frame.time) {
  screen = document.body.dataset.screen = next;
  for (const name of ['menu', 'results', 'calibration']) find(`#${name}`).hidden = name !== next;
  find('#last-result').hidden = !game.result;
  if (next === 'play') game.join(asked);
  if (next === 'menu') find('#menu .play').focus();
  if (next === 'calibration') calibration.begin('audio');
  if (next === 'results' && game.result) {
    showResult(game.result);
    // Not on a button, which a player who is still drumming on Space would press.
    find('#results').focus();
  }
}

function back() {
  go(screen === 'play' && game.leave() ? 'results' : 'menu');
}

/** Joins the music, which is started first if it stands still. */
async function play() {
  if (song.isMissing) {
    await startDemo();
    return;
  }
  go('play');
  if (frame.state === 'stopped' || frame.state === 'paused') await command(client, 'play');
}

async function startDemo() {
  const asked = frame.time;
  const { ok, text: warnings } = await command(client, 'load', [':demo']);
  if (!ok) return;
  if (warnings) notify(warnings, 'warning');
  if (screen === 'menu' || screen === 'results') go('play', asked);
  await command(client, 'play');
}

/** @type {(judgements: Judgement[], rules: Rules) => void} */
function celebrate(judgements, rules) {
  for (const judgement of judgements) {
    const { outcome, grade, note } = judgement;
    showGrade(judgement, rules, frame.time);
    sound(judgement, grade === rules.grades[0].name);
    if (['hit', 'holding', 'exploded'].includes(outcome))
      stage.burst(note.lane, gradeColour(grade, rules), frame.time);
  }
}

/** @param {number} now */
function step(now) {
  frame = client.poll(Math.max(now, frame.time));
  song.update(frame);
  // Whoever starts the song again, all who have just played it are in.
  if (screen === 'results' && game.startsAfresh(frame)) go('play');
  const judgements = game.update(frame, client.sync().boot);
  stage.fit(game.round);
  if (game.round) celebrate(judgements, game.round.judge.rules());
  if (game.isFinished(frame)) back();
}

/** @param {number} now */
function draw(now) {
  requestAnimationFrame(draw);
  step(now);
  const { round, joined } = game;
  const quiet = screen === 'calibration';
  stage.draw({
    frame,
    round,
    joined,
    quiet,
    isDown: (lane) => controls.isDown(lane),
  });
  if (screen === 'play') showHud(frame, client.sync(), song, round, stage.field);
  if (screen === 'menu') showMenu(frame, client.sync(), song, stage.field.lanes);
  if (screen === 'calibration') calibration.show(frame);
}

for (const [selector, action] of Object.entries({
  '.play': play,
  '.demo': startDemo,
  '.back, #leave': back,
  '#calibrate': () => go('calibration'),
  '#last-result': () => go('results'),
})) {
  for (const button of document.querySelectorAll(selector)) button.addEventListener('click', action);
}
addEventListener('keydown', (event) => {
  if (event.repeat || document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape') back();
  if (event.key === 'Enter' && event.target === find('#results')) play();
});

go('menu');
requestAnimationFrame(draw);
setInterval(() => performance.now() - frame.time > slowestPollMs && step(performance.now()), slowestPollMs);
