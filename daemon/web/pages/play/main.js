// The game's loop, and the way from screen to screen.
import { stayAwake } from '../shared/awake.js';
import { command, connect } from '../shared/connection.js';
import { Difficulties } from '../shared/difficulties.js';
import { find, setText } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { chooseSong, loadArguments } from '../shared/song_picker.js';
import { Controls } from './input/controls.js';
import { Game } from './rounds/game.js';
import { results } from './rounds/results.js';
import { Calibration } from './screens/calibration.js';
import { showGrade, showHud } from './screens/hud.js';
import { showMenu } from './screens/menu.js';
import { showResult } from './screens/results.js';
import { isTicking, Song } from './song.js';
import { sound } from './sounds.js';
import { gradeColour } from './stage/paint.js';
import { Stage } from './stage/stage.js';

/** @import { Judgement, Rules } from '/tactus/index.js' */
/** @typedef {'menu' | 'play' | 'results' | 'calibration'} Screen */

/** A hidden page gets no animation frames, and must still follow the music. */
const slowestPollMs = 250;
const leadInSeconds = 2;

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
    game.input(lane, down, client.songTime(stamp), frame);
    // A hit sounds at once, without waiting for the next animation frame.
    step(performance.now());
  },
});

/**
 * @param {Screen} next
 * @param {number} [asked] When the player asked for it.
 */
function go(next, asked = frame.time) {
  // One step of the browser's history lies between the menu and every other screen, so Back returns to the menu.
  if (next !== 'menu' && !history.state) history.pushState('away', '');
  screen = document.body.dataset.screen = next;
  for (const name of ['menu', 'results', 'calibration']) find(`#${name}`).hidden = name !== next;
  find('#last-result').hidden = results.length === 0;
  if (next === 'play') game.join(asked);
  if (next === 'menu') find('#menu .play').focus();
  if (next === 'calibration') calibration.begin('audio');
  if (next === 'results') {
    showResult(0);
    // Not on a button, which a player who is still drumming on Space would press.
    find('#results').focus();
  }
}

function back() {
  if (screen === 'play' && game.leave()) return go('results');
  go('menu');
  if (history.state) history.back();
}

/** Whole bars of clicks, long enough to find the keys. */
function leadIn() {
  const bar = (frame.meter.beats * (4 / frame.meter.unit) * 60) / frame.bpm;
  return `count-in=${Math.min(Math.ceil(leadInSeconds / bar - 0.01) || 1, 8)}`;
}

/** Joins the music, which is started first if it stands still. */
async function play() {
  if (song.isMissing) return load([':demo']);
  go('play');
  // The music may have ended since the last frame, and a round that opens then would wait for ever.
  step(performance.now());
  if (frame.state === 'stopped' || frame.state === 'paused')
    await command(client, 'play', song.isSong ? [leadIn()] : []);
}

async function startOver() {
  const asked = frame.time;
  if (!(await command(client, 'stop')).ok) return;
  go('play', asked);
  await command(client, 'play', [leadIn()]);
}

/** @param {string[]} args */
async function load(args) {
  const asked = frame.time;
  const loading = command(client, 'load', [...args, 'count-in=1']);
  client.send('play');
  const { ok, text: warnings } = await loading;
  if (warnings && ok) notify(warnings, 'warning');
  if (ok && (screen === 'menu' || screen === 'results')) go('play', asked);
}

/** The song waits at its start, so that its level or its difficulty can still be chosen. @param {string[]} args */
async function cue(args) {
  const loading = command(client, 'load', args);
  client.send('pause');
  const { ok, text: warnings } = await loading;
  if (ok) await command(client, 'stop');
  if (ok && warnings) notify(warnings, 'warning');
  find('#menu .play').focus();
}

async function choose() {
  const choice = await chooseSong(client, { title: 'Choose a song' });
  if (!choice) return;
  notify(`Loading ${choice.label}…`);
  await cue(loadArguments(choice));
}

const difficulties = new Difficulties(client, find('#difficulty'), cue, (hasChoice) => {
  for (const part of document.querySelectorAll('#difficulty, [for=difficulty]'))
    part.toggleAttribute('hidden', !hasChoice);
  for (const part of document.querySelectorAll('#level, [for=level]'))
    part.toggleAttribute('hidden', hasChoice);
});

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
  const judgements = game.update(frame, client.sync());
  stage.fit(game.round);
  if (game.round) celebrate(judgements, game.round.judge.rules());
  if (!game.isFinished(frame)) return;
  back();
  if (screen === 'menu') notify('The round is over, and you played no note of it.');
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
  if (screen === 'play') showHud(frame, client.sync(), song, game, stage.field);
  if (screen === 'menu') showMenu(frame, client.sync(), song, stage.field.lanes);
  if (screen === 'menu') difficulties.follow(frame.chart);
  if (screen === 'results')
    setText(find('#results .play'), isTicking(frame.state) ? 'Join the music' : 'Play again');
  if (screen === 'calibration') calibration.show(frame);
}

for (const [selector, action] of Object.entries({
  '.play': play,
  '.demo': () => load([':demo']),
  '.restart': startOver,
  '#choose': choose,
  '.back, #leave': back,
  '#calibrate': () => go('calibration'),
  '#last-result': () => go('results'),
})) {
  for (const button of document.querySelectorAll(selector)) button.addEventListener('click', action);
}
addEventListener('keydown', (event) => {
  if (event.repeat || document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape' && screen !== 'menu') back();
  if (event.key === 'Enter' && event.target === find('#results')) play();
});
addEventListener('popstate', () => {
  if (history.state) return;
  game.leave();
  go('menu');
});
// A reload in the middle of a round keeps what was played.
addEventListener('pagehide', () => game.leave());

if (history.state) history.back();
stayAwake();
go('menu');
requestAnimationFrame(draw);
setInterval(() => performance.now() - frame.time > slowestPollMs && step(performance.now()), slowestPollMs);
