// /play's menu, and what becomes of a round and its result when the music does not simply play to its end.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { until } from '../js/support/daemon.js';
import { launch } from './support/browser.js';
import { folderOf, simfile } from './support/console.js';
import { Band, chartFile, Player } from './support/player.js';

/** In the first lane, so many seconds apart. */
const run = (from, count, step = 0.25) =>
  Array.from({ length: count }, (_, i) => ({ time: from + i * step, lane: 0 }));
const hit = (band, player, notes) =>
  band.perform(notes.flatMap(({ time }) => player.stroke('key', 'KeyD', time)));
const shows = (player, selector, pattern) =>
  until(async () => pattern.test(await player.page.textContent(selector)), `${selector} to show ${pattern}`);

test('rounds of the game', async (t) => {
  const browser = await launch(t);

  await t.test('a song and its difficulty are chosen in the menu, and start with a lead-in', async (t) => {
    const band = await Band.start(t, 'serve', '--media-folder', folderOf({ 'dance.sm': simfile })());
    const player = await Player.open(t, browser, band);
    const { page } = player;
    await shows(player, '#kinds', /hold.*roll.*mine/s);
    await page.click('#choose');
    await page.locator('.picker li button', { hasText: 'Dance' }).click();
    await page.locator('.picker li button', { hasText: 'Hard' }).click();
    await shows(player, '#menu-about', /Hard/);
    await page.selectOption('#difficulty', 'dance-single:Easy');
    await shows(player, '#menu-about', /Easy/);
    await band.until(({ state, chart }) => state === 'stopped' && chart.difficulty.endsWith('Easy'));
    await page.click('#menu .play');
    for (const again of [true, false]) {
      assert.ok((await band.until(({ input }) => input.playing && input.position < 0)).input.position < -1);
      await hit(band, player, run(0, 1));
      await player.sees('#score', '1,000');
      if (again) await page.click('#hud .restart');
    }
    await page.goBack();
    await page.click('#last-result');
    await player.sees('#partial', 'Partial: you left the round');
    await page.click('#older');
    await player.sees('#partial', 'Partial: you started over');
    await page.goBack();
    await page.click('#calibrate');
    await page.fill('#audio', '12,5');
    await page.keyboard.press('Enter');
    for (const key of ['Enter', 'Escape']) {
      await page.fill('#audio', key === 'Enter' ? 'soon' : '99');
      await page.keyboard.press(key);
      assert.equal(await page.inputValue('#audio'), '12.5');
    }
    assert.ok(await page.isVisible('#calibration'));
  });

  await t.test('judging stops with the music when the daemon dies', async (t) => {
    const notes = run(1, 200);
    const file = chartFile({ notes });
    const band = await Band.start(t, 'play', file, '--paused');
    const player = await Player.open(t, browser, band);
    await player.join();
    await hit(band, player, notes.slice(0, 14));
    await band.daemon.stop('SIGKILL');
    await player.sees('#banner', 'Waiting for the daemon…');
    assert.equal((await player.verdict(file)).played, Array(14).fill('perfect').join(' '));
    await player.sees('#rank', 'S');
    await player.sees('#partial', 'Partial: the daemon was lost');
  });

  await t.test('a seek is announced, and the notes that it leaves no time for are not misses', async (t) => {
    const file = chartFile({
      notes: [...run(1, 1), ...run(301, 3), ...run(303, 1)],
      cues: [{ time: 303.5, id: 'end' }],
    });
    const band = await Band.start(t, 'play', file, '--paused');
    const player = await Player.open(t, browser, band);
    await player.join();
    await hit(band, player, run(1, 1));
    await band.daemon.ctl('seek', 301);
    await player.sees('#banner', 'The song jumps to 5:01');
    await band.until(({ input }) => input.position > 301);
    await hit(band, player, run(303, 1));
    assert.equal((await player.verdict(file)).played, 'perfect perfect');
    await player.sees('#partial', 'Partial: the song jumped');
  });

  await t.test('another song and a restart are announced, and keep the result', async (t) => {
    const song = (title) => chartFile({ title, notes: run(2, 100, 1) });
    const band = await Band.start(t, 'play', song('First'), '--paused');
    const player = await Player.open(t, browser, band);
    await player.join();
    await hit(band, player, run(2, 1));
    await player.sees('#score', '1,000');
    await band.daemon.ctl('load', song('Second'));
    await player.sees('#banner', 'Another song. Your result so far is kept.');
    await player.sees('#grade', 'miss');
    await band.daemon.ctl('reset');
    await player.sees('#banner', 'The song starts again');
    await player.page.keyboard.press('Escape');
    await player.sees('#result-title', 'First');
    await player.sees('#partial', 'Partial: another song began');
    assert.ok(await player.page.isHidden('#older'));
  });

  await t.test(
    "a result counts every hold, and outlasts another's Play again, an idle round and a reload",
    async (t) => {
      const notes = run(1, 4, 0.6).map((note) => ({ ...note, end: note.time + 0.4 }));
      const band = await Band.start(t, 'play', chartFile({ notes, cues: [] }), '--paused');
      const player = await Player.open(t, browser, band);
      const { page } = player;
      await player.join();
      await band.perform(player.stroke('key', 'KeyD', 1, 1.4));
      await player.sees('#result-about', 'classic rules · 1 of 4 holds kept');
      assert.ok(await page.isHidden('#partial'));
      const score = await page.textContent('#result-score');

      await band.daemon.ctl('play');
      await player.sees('#results .play', 'Join the music');
      assert.ok(await page.isVisible('#results'));
      await page.click('#results .play');
      await page.waitForSelector('#menu:visible');
      await shows(player, '.notice', /you played no note/);
      await page.reload();
      await page.click('#last-result');
      assert.equal(await page.textContent('#result-score'), score);
      assert.ok(await page.isHidden('#older'));
    },
  );

  await t.test('a stop before the first note leads back to the menu', async (t) => {
    const band = await Band.start(t, 'play', chartFile({ notes: run(300, 1) }));
    const player = await Player.open(t, browser, band);
    await player.join();
    await band.daemon.ctl('stop');
    await player.page.waitForSelector('#menu:visible');
  });

  await t.test('a player who joins after the last note is led back to the menu at the end', async (t) => {
    const band = await Band.start(t, 'play', chartFile({ notes: run(1, 1) }));
    await band.skip();
    const player = await Player.open(t, browser, band);
    await player.join();
    await band.daemon.ctl('seek', 599);
    await player.page.waitForSelector('#menu:visible');
    await shows(player, '.notice', /you played no note/);
  });

  await t.test('Play starts music that has ended since the last frame', async (t) => {
    const band = await Band.start(t, 'play', chartFile({ notes: run(300, 1) }));
    const withoutSlowPoll = (page) => page.addInitScript(() => (window.setInterval = () => 0));
    const player = await Player.open(t, browser, band, { prepare: withoutSlowPoll });
    const { page } = player;
    await player.join();
    await page.click('#leave');
    await page.waitForSelector('#menu:visible');
    await page.evaluate(() => new Promise((stalled) => (window.requestAnimationFrame = () => stalled())));
    await band.daemon.ctl('stop');
    await band.until(({ state }) => state === 'stopped');
    // The page shows nothing of what it hears now, so time is given for the stop to reach it.
    await page.waitForTimeout(2000);
    await page.dispatchEvent('#menu .play', 'click');
    await band.until(({ state }) => state === 'playing');
  });
});
