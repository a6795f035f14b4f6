// /play on a song's own chart.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launch } from './support/browser.js';
import { Band, chartFile, Player, smallPhone } from './support/player.js';

const tap = (time, lane) => ({ time, lane });
const hold = (time, end, lane) => ({ time, end, lane });
const stored = (settings) => JSON.stringify({ version: 1, ...settings });

test('a player on the keys has the score that tactus judge gives for the replay', async (t) => {
  const title = '<img src=x onerror=alert(1)> & Co';
  const notes = [
    tap(2, 0),
    tap(2.3, 1),
    tap(2.6, 2),
    tap(2.6, 3),
    hold(3, 4, 0),
    hold(3.2, 4.2, 3),
    tap(3.5, 1),
  ];
  const file = chartFile({ title, notes: [...notes, tap(4.4, 2), tap(4.8, 1)] });
  const band = await Band.start(t, 'play', file, '--paused');
  const countSounds = () => {
    const { start } = OscillatorNode.prototype;
    window.sounds = 0;
    OscillatorNode.prototype.start = function (time) {
      ++window.sounds;
      start.call(this, time);
    };
  };
  const player = await Player.open(t, await launch(t), band, {
    prepare: (page) => page.addInitScript(countSounds),
  });
  await player.sees('#menu-title', title);
  await player.join();
  await band.perform([
    ...player.stroke('key', 'KeyD', 2),
    ...player.stroke('key', 'KeyF', 2.3 + 0.049),
    ...player.stroke('key', 'KeyJ', 2.6 - 0.077),
    ...player.stroke('key', 'ArrowRight', 2.6),
    ...player.stroke('key', 'KeyD', 3, 4),
    [3.5, player.key('KeyD', true, { autoRepeat: true })],
    ...player.stroke('key', 'KeyK', 3.2, 3.7),
    [4.4, player.key('KeyJ', true, { key: 'о' })],
    [4.5, player.key('KeyJ', false, { key: 'о' })],
    ...player.stroke('key', 'KeyF', 4.8),
  ]);
  await player.sees('#score', '5,600');
  await player.sees('#combo', '3');
  await player.sees('#grade', 'perfect');
  await player.sees('#title', title);
  await band.daemon.ctl('stop');

  const verdict = await player.verdict(file);
  assert.equal(verdict.played, 'perfect great good perfect perfect miss miss perfect perfect');
  assert.deepEqual([verdict.held, verdict.dropped], [1, 1]);
  assert.equal(await player.page.textContent('#result-title'), title);
  assert.ok((await player.page.evaluate(() => window.sounds)) >= 7);
  await player.page.click('#results .back');
  await player.sees('#keys', 'DFОK');
});

test('two browsers play one song, with fingers on a fan and with a mouse on the side', async (t) => {
  const file = chartFile({ lanes: 3, notes: [hold(302, 303, 0), tap(302.5, 2), tap(303.5, 1)] });
  const band = await Band.start(t, 'play', file, '--paused');
  const browser = await launch(t);
  const phone = await Player.open(t, browser, band, { device: smallPhone });
  const desktop = await Player.open(t, browser, band);
  await phone.page.tap('#layouts [value=fan]');
  await desktop.page.click('#layouts [value=side_scrolling]');
  await phone.join();
  await desktop.join();
  await band.skip(phone, desktop);
  await band.perform([
    ...phone.stroke('finger', { x: 40, y: 440 }, 302, 303),
    ...phone.stroke('finger', { x: 280, y: 440 }, 302.5),
    ...phone.stroke('finger', { x: 160, y: 440 }, 303.5),
    ...desktop.stroke('mouse', { x: 100, y: 150 }, 302.049, 303),
    ...desktop.stroke('mouse', { x: 500, y: 260 }, 303.5),
  ]);
  await phone.sees('#score', '3,000');
  await desktop.sees('#score', '1,500');
  await band.daemon.ctl('stop');
  assert.equal((await phone.verdict(file)).played, 'perfect perfect perfect');
  assert.equal((await desktop.verdict(file)).played, 'great miss perfect');
});

test('rolls, mines, a lost focus and a seek are judged by the chosen rules', async (t) => {
  const notes = [{ ...hold(2, 3, 2), kind: 'roll' }, hold(3.5, 200, 0), tap(250, 1), tap(302, 4)];
  const file = chartFile({ lanes: 5, notes, mines: [tap(2.5, 0), tap(2.5, 1)] });
  const band = await Band.start(t, 'play', file, '--paused');
  const player = await Player.open(t, await launch(t), band);
  await player.page.selectOption('#rules', 'stepmania');
  await player.join();
  await band.perform([
    ...[2, 2.3, 2.6, 2.9].flatMap((time) => player.stroke('key', 'Space', time)),
    ...player.stroke('key', 'KeyF', 2.5),
    [3.5, player.key('KeyD', true)],
  ]);
  await player.page.evaluate(() => dispatchEvent(new Event('blur')));
  await player.sees('#grade', 'let go');
  await band.daemon.ctl('pause');
  await player.sees('#banner', 'Paused');
  await band.skip(player);
  await band.perform(player.stroke('key', 'KeyK', 302));
  await player.sees('#combo', '3');
  await player.page.keyboard.press('Escape');
  const verdict = await player.verdict(undefined, 'stepmania');
  assert.deepEqual([verdict.notes.map((note) => note.time), verdict.max_combo], [[2, 3.5, 302], 3]);
  assert.deepEqual([verdict.held, verdict.dropped, verdict.mines_hit], [1, 1, 1]);
});

test('a chart with a lane for each pitch is played on a few keys, and ends by itself', async (t) => {
  const file = chartFile({
    lanes: 128,
    notes: [hold(2, 3, 60), tap(2.6, 60), tap(3, 72)],
    cues: [{ time: 4, id: 'end' }],
  });
  const band = await Band.start(t, 'play', file, '--paused');
  const player = await Player.open(t, await launch(t), band, { stored: stored({ layout: 'fan' }) });
  await player.sees('#keys', 'FJ');
  await player.join();
  await band.perform([
    ...player.stroke('key', 'KeyF', 2, 2.45),
    ...player.stroke('key', 'KeyF', 2.6),
    ...player.stroke('key', 'KeyJ', 3),
  ]);
  assert.equal((await player.verdict()).played, 'perfect perfect perfect');
});

test('a player who joins in the middle is not blamed for earlier notes', async (t) => {
  const file = chartFile({ notes: [tap(1, 0), tap(2, 0), tap(302, 0)] });
  const band = await Band.start(t, 'play', file);
  const player = await Player.open(t, await launch(t), band);
  await band.until((frame) => frame.position > 2.5);
  await player.join();
  await band.skip(player);
  await band.perform(player.stroke('key', 'KeyD', 302));
  await player.sees('#score', '1,000');
  await player.page.click('#leave');
  assert.equal((await player.verdict(file)).played, 'perfect');
});
