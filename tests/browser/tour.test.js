// The library, the console and the game, with nothing that only Chromium can do. It also runs in Firefox.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { until } from '../js/support/daemon.js';
import { close, launch, watchedPage } from './support/browser.js';
import { openConsole, songFile } from './support/console.js';
import { Band, chartFile, Player, smallDesktop } from './support/player.js';
import { awaitBpm, connect, serveGame } from './support/site.js';

/** Where the song is now, by the band's own client. */
const positionOf = (band) => band.client.poll().input.position;

test('a tour', async (t) => {
  const browser = await launch(t);
  const site = await serveGame(t);

  await t.test("a page's errors are noticed", async (t) => {
    const { page, faults } = await watchedPage(browser, site);
    t.after(() => close(page));
    await page.goto(site);
    await page.addScriptTag({ content: "console.error('logged'); throw new Error('thrown');" });
    await until(() => /logged/.test(faults.join()) && /thrown/.test(faults.join()));
  });

  await t.test("the library keeps time by the coarse clock of a game's own page", async (t) => {
    const band = await Band.start(t, 'metronome', '--bpm', 100, '--origin', site);
    const { page } = await watchedPage(browser, site);
    t.after(() => close(page));
    await page.goto(site);
    await connect(page, '/src/index.js', { server: band.daemon.server });
    await page.waitForFunction(() => globalThis.client.sync().lock === 'locked');
    await awaitBpm(page, 100);

    // Both clients say when the music began, by the wall clock, which a browser tells to a millisecond.
    const start = ({ time, input }, origin) => origin + time - 1000 * input.position;
    const pageStart = async () =>
      start(
        ...(await page.evaluate(() => {
          const { time, input } = globalThis.client.poll();
          return [{ time, input: { position: input.position } }, performance.timeOrigin];
        })),
      );
    await until(
      async () => Math.abs((await pageStart()) - start(band.client.poll(), performance.timeOrigin)) < 5,
      "the page's clock to agree with Node's",
    );

    assert.deepEqual(await page.evaluate(() => globalThis.client.setBpm(150)), { ok: true, text: '' });
    await band.until((frame) => frame.bpm === 150);
    await band.daemon.restart('metronome', '--bpm', 90, '--origin', site);
    await awaitBpm(page, 90);
  });

  await t.test('the console runs a song', async (t) => {
    const args = ['play', songFile(), '--paused'];
    const { page, button, status, shows, agree } = await openConsole(t, browser, args, smallDesktop);
    await shows('#title', 'Long song');
    await page.locator('#seek').click();
    await status((s) => Math.abs(s.position - s.length / 2) < 2);
    await page.keyboard.press('Space');
    await shows('#state', 'playing');
    await page.locator('#lights .lit').waitFor();
    // It asks first, even if its last status is from before the music started.
    await page.evaluate(async () => {
      const { desk } = await import('/console/main.js');
      desk.status = { ...desk.status, state: 'paused' };
      document.querySelector('#sources [value=metronome]').click();
    });
    await agree();
    await page.locator('#controls[data-source=metronome]').waitFor();
    await page.getByLabel('New BPM').fill('93.5');
    await button('Set the BPM').click();
    await status((s) => s.source === 'metronome' && s.bpm === 93.5);
    await shows('#bpm', '93.5');
    await page.keyboard.press('?');
    await page.locator('#help[open] kbd', { hasText: 'Space' }).waitFor();
  });

  await t.test('the game judges keys and clicks at their own times, as tactus judge does', async (t) => {
    // So close that a press hits a note whenever it comes.
    const notes = Array.from({ length: 4000 }, (_, i) => ({ time: (i >> 1) / 10, lane: i % 2 }));
    const file = chartFile({ lanes: 2, notes });
    const band = await Band.start(t, 'play', file, '--paused');
    const player = await Player.open(t, browser, band);
    await player.join();
    await band.until(({ input }) => input.playing && input.position > 1);
    const { keyboard, mouse } = player.page;
    const spans = [];
    for (const press of [() => keyboard.press('KeyF'), () => mouse.click(400, 380)]) {
      const from = positionOf(band);
      await press();
      spans.push([from, positionOf(band)]);
    }
    await band.until(({ input }) => input.position > spans[1][1] + 0.5);
    await keyboard.press('Escape');

    const hits = (await player.verdict(file)).notes.filter((note) => note.error_ms !== null);
    assert.deepEqual(hits.map(({ lane }) => lane).sort(), [0, 1]);
    for (const { lane, time, error_ms: error } of hits) {
      const [pressed, [from, to]] = [time + error / 1000, spans[lane]];
      assert.ok(pressed > from - 0.02 && pressed < to + 0.02, `${pressed} is not from ${from} to ${to}`);
    }
  });
});
