// /play on audio with no notes, where the daemon makes them from the song.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { scratch, until } from '../js/support/daemon.js';
import { launch } from './support/browser.js';
import { drum, drumFile } from './support/drums.js';
import { Band, chartFile, Player } from './support/player.js';

/** No pattern that is made from bar numbers would know of the silent third beat. */
const limpingDrum = () => drumFile((beat) => beat % 4 === 2);
const about = (player, text) =>
  until(async () => (await player.page.textContent('#menu-about')).includes(text), `the menu to say ${text}`);
const savedNotes = async (player) => JSON.parse(readFileSync(await player.save('#save-chart'), 'utf8')).notes;

test('bare audio gets notes where its sounds are, on every pass of a loop', async (t) => {
  const band = await Band.start(t, 'play', limpingDrum(), '--bpm', 120, '--first-beat', 0);
  const player = await Player.open(t, await launch(t), band);
  await player.page.selectOption('#level', 'hard');
  await player.join();
  await player.sees('#grade', 'miss');
  await band.daemon.ctl('seek', 100.6);
  await band.until(({ input }) => input.position >= 100);
  await player.hasSkipped();
  await band.perform(drum(player, [102, 102.5]));
  await band.daemon.ctl('loop', 104, 105);
  await band.until(({ input }) => input.pass >= 2);
  await band.daemon.ctl('stop');
  const { notes } = await player.verdict();
  const gradesAt = (time) => notes.filter((note) => note.time === time).map((note) => note.grade);
  assert.deepEqual([50, 102, 102.5, 103].map(gradesAt), [[], ['perfect'], ['perfect'], []]);
  assert.ok(gradesAt(104.5).length >= 2);
  const places = new Set((await savedNotes(player)).map((note) => note.time % 2));
  assert.deepEqual([...places].sort(), [0, 0.5, 1.5]);
  assert.equal(band.client.poll().chart.notes.length, 0, 'other clients get the chart as it is');
});

test('the level is chosen in the menu and kept, for a song that is loaded with no tempo', async (t) => {
  const band = await Band.start(t, 'play', chartFile({ notes: [{ time: 500, lane: 0 }] }));
  const player = await Player.open(t, await launch(t), band);
  const { page } = player;
  await page.waitForSelector('#level:disabled');
  await band.daemon.ctl('load', drumFile());
  const counts = [];
  for (const level of ['hard', 'easy']) {
    await page.selectOption('#level', level);
    await about(player, 'Notes are made from the song');
    await page.locator('#accuracy').evaluate((shown) => (shown.textContent = ''));
    await player.join();
    await until(async () => (await page.textContent('#accuracy')).startsWith('0'), 'a miss');
    await player.pressAnyNote();
    await page.keyboard.press('Escape');
    counts.push((await savedNotes(player)).length);
    await page.click('#results .back');
  }
  assert.ok(counts[0] > 1.5 * counts[1], String(counts));
  await page.reload();
  assert.equal(await page.inputValue('#level'), 'easy');
  await band.daemon.ctl('source', 'metronome');
  await about(player, 'Notes are made from the beat');
});

test('a round goes on when the cue sheet of its song is saved', async (t) => {
  const sheet = scratch().write('cues.csv', 'Time,Cue\n100,one\n');
  const band = await Band.start(t, 'play', limpingDrum(), '--bpm', 120, '--chart', sheet);
  const player = await Player.open(t, await launch(t), band);
  await player.join();
  await player.sees('#grade', 'miss');
  await player.pressAnyNote();
  const before = band.client.poll().input.position;
  const askedAgain = player.page.waitForEvent('requestfinished', (request) =>
    request.url().includes('/notes/'),
  );
  writeFileSync(sheet, 'Time,Cue\n100,one\n101,two\n');
  await askedAgain;
  await band.until(({ input }) => input.position > before + 3);
  await player.page.keyboard.press('Escape');
  assert.ok((await player.verdict()).notes[0].time < before);
});

test('silence gets no notes, and the page says so', async (t) => {
  const silence = drumFile(() => true);
  const band = await Band.start(t, 'play', silence, '--bpm', 120);
  const player = await Player.open(t, await launch(t), band);
  await about(player, 'No notes were heard in this song');
  await player.page.click('#menu .play');
  await player.sees('#banner', 'No notes were heard in this song');
});
