// /play on music with no file to hear, where it makes notes from the beats.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { launch } from './support/browser.js';
import { drum, drumFile } from './support/drums.js';
import { Band, chartFile, Player } from './support/player.js';

test('a metronome gets notes on its beats, at any tempo', async (t) => {
  const band = await Band.start(t, 'metronome', '--bpm', 100, '--meter', '3/4');
  const player = await Player.open(t, await launch(t), band);
  await player.sees('#menu-title', 'Metronome');
  await player.join();
  await player.sees('#grade', 'miss');
  await band.daemon.ctl('bpm', 200);
  const { beat, tempo } = await band.until((frame) => frame.bpm === 200);
  const times = [2, 3, 4, 5, 6, 7].map((ahead) => tempo.positionAt(beat + ahead) + 0.049);
  await band.perform(drum(player, times));
  await player.page.keyboard.press('Escape');
  const verdict = await player.verdict();
  assert.ok(verdict.grades.great >= 4, verdict.played);
  assert.deepEqual([verdict.grades.perfect, verdict.grades.good], [0, 0]);
  assert.ok(Math.abs(verdict.mean_error_ms - 49) < 10, `${verdict.mean_error_ms} ms`);
  const { notes } = JSON.parse(readFileSync(await player.save('#save-chart'), 'utf8'));
  assert.ok(notes.some((note) => note.end !== null));
});

test('a cue sheet with no audio gets them too, on every pass of a loop', async (t) => {
  const band = await Band.start(t, 'play', chartFile({}));
  const player = await Player.open(t, await launch(t), band);
  await player.join();
  await player.sees('#grade', 'miss');
  await band.daemon.ctl('loop', 0, 1);
  await band.until(({ input }) => input.pass >= 2);
  await player.pressAnyNote();
  await band.until(({ input }) => input.pass >= 4);
  await band.daemon.ctl('stop');
  const { notes } = await player.verdict();
  assert.ok(notes.filter((note) => note.time === 0.5).length >= 2);
});

test('live music gets notes once the beat is found', async (t) => {
  const band = await Band.start(t, 'listen', '--input', drumFile());
  const player = await Player.open(t, await launch(t), band);
  await player.sees('#menu-title', 'Live music');
  await player.join();
  await player.sees('#grade', 'miss');
  const { beat, tempo } = await band.until((frame) => frame.state === 'locked');
  await band.perform(
    drum(
      player,
      [1, 2, 3, 4, 5, 6].map((ahead) => tempo.positionAt(beat + ahead)),
    ),
  );
  await player.page.keyboard.press('Escape');
  const { grades, played } = await player.verdict();
  assert.ok(grades.perfect + grades.great >= 3, played);
});

test('a round on music with no end has an end', async (t) => {
  const band = await Band.start(t, 'metronome', '--bpm', 1000);
  const player = await Player.open(t, await launch(t), band);
  await player.join();
  await player.pressAnyNote();
  const { notes } = await player.verdict();
  assert.ok(Math.abs(notes.at(-1).time - notes[0].time - 63) <= 1, '128 beats on the grid of the notes');
  await player.page.keyboard.press('Escape');
  await player.page.click('#last-result');
  await player.page.keyboard.press('Enter');
  await player.page.waitForSelector('#hud:visible');
});
