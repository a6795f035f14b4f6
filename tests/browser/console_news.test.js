import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { test } from 'node:test';

import { until } from '../js/support/daemon.js';
import { launch, open, phone } from './support/browser.js';
import { openConsole, silentFile, songFile, startDaemon } from './support/console.js';

const markup = '<img src=x onerror=alert(1)>';

/** A console whose songs include one that takes far longer to load than a test does. */
async function consoleWithLongLoad(t, browser, args) {
  const file = silentFile('endless.wav', 11 * 3600);
  const desk = await openConsole(t, browser, [...args, '--media-folder', dirname(file)]);
  const choose = async (name) => {
    await desk.button('Songs…').click();
    await desk.page.locator('.picker li button', { hasText: name }).click();
  };
  return { ...desk, choose };
}

test("the console's loads, waiting commands and warnings", async (t) => {
  const browser = await launch(t);

  await t.test('mutes, seeks, pauses and stops during a long load', async (t) => {
    const args = ['play', songFile(), '--to', 'osc@127.0.0.1:9'];
    const { page, button, status, agree, shows, choose } = await consoleWithLongLoad(t, browser, args);
    await choose('endless');
    await agree();
    await shows('#loading div', 'Loading endless.wavfinding the beat');
    await page.locator('#loading progress[value]').waitFor();
    await button('Mute').click();
    await agree();
    await status((s) => s.loading && s.outputs[0].muted);
    await button('Pause').click();
    await agree();
    await shows('#play', 'Play');
    await page.locator('#seek').click();
    await status((s) => s.loading && s.state === 'paused' && Math.abs(s.position - s.length / 2) < 2);
    await button('Stop').click();
    await status((s) => !s.loading && s.state === 'stopped' && s.title === 'Long song');
    await shows('.notice[data-kind=news]', /^A stop came before/);
    await page.locator('#loading').waitFor({ state: 'hidden' });
  });

  await t.test('ends a load by Cancel, Stop or another song, with no alarm', async (t) => {
    const { page, button, status, shows, choose } = await consoleWithLongLoad(t, browser, ['serve']);
    await page.evaluate(() => {
      const notice = document.querySelector('.notice');
      window.kinds = new Set();
      new MutationObserver(() => window.kinds.add(notice.dataset.kind)).observe(notice, { childList: true });
    });
    for (const control of ['Cancel the load', 'Stop']) {
      await choose('endless');
      await page.locator('#loading').waitFor();
      await button(control).click();
      await page.locator('#loading').waitFor({ state: 'hidden' });
    }
    await choose('endless');
    await page.locator('#loading').waitFor();
    await choose('Demo');
    await shows('.notice', 'Loaded Demo');
    await status((s) => !s.loading && s.state === 'playing');
    assert.deepEqual(await page.evaluate(() => [...window.kinds]), ['news']);
    await shows('#client-count', '1');
  });

  await t.test('lists what waits for a line, and cancels one verb', async (t) => {
    const { daemon, page, button, status, shows } = await openConsole(t, browser, ['metronome', '--bpm', 1]);
    await status((s) => s.position > 0);
    await daemon.ctl('--at', 'bar', 'cue', markup);
    await daemon.ctl('--at', 'bar', 'bpm', 90);
    await shows('#waiting', `Next bar: cue ${markup}CancelNext bar: bpm 90Cancel`);
    await button('Cancel cue').click();
    await shows('#waiting', 'Next bar: bpm 90Cancel');
    assert.deepEqual((await daemon.status()).waiting, [{ command: 'bpm 90', at: 'bar', number: 2 }]);
    await button('Cancel bpm').click();
    await page.locator('#waiting').waitFor({ state: 'hidden' });
  });

  await t.test(
    "shows a load's warnings as text, counts them until they are read, and fits a phone",
    async (t) => {
      const file = silentFile(`${markup}${'W'.repeat(60)}.wav`, 5);
      const args = ['serve', '--paused', '--media-folder', dirname(file)];
      const { daemon, page, button, shows } = await openConsole(t, browser, args, phone);
      assert.ok(await page.locator('#warnings').isHidden());
      await button('Songs…').tap();
      await page.locator('.picker li button', { hasText: markup }).tap();
      await shows('.notice[data-kind=warning]', /^Loaded <img.*\n.*no beat was heard/);
      await shows('#warnings .unread', /<img src.*no beat was heard.*just now$/);
      assert.equal(await page.locator('img').count(), 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
      await button('1 new warning').tap();
      await until(async () => (await page.locator('.unread, #unread:visible').count()) === 0);

      await daemon.ctl('load', silentFile('other.wav', 5));
      await shows('.notice[data-kind=warning]', /other\.wav: no beat/);
      await shows('#warnings ul', /other\.wav.*<img/);
      await button('1 new warning').waitFor();

      // Another daemon counts its warnings from 1 again.
      await daemon.restart('play', silentFile('third.wav', 5), '--paused');
      await shows('#warnings ul', /^[^<]*third\.wav[^<]*$/);
      assert.equal(await page.locator('#warnings .unread').count(), 1);
    },
  );

  await t.test("the game's menu shows a load's warnings too", async (t) => {
    const daemon = await startDaemon(t, 'serve', '--paused');
    const page = await open(t, browser, `${daemon.url}/play`);
    await daemon.ctl('load', silentFile(`${markup}.wav`, 5));
    await page.locator('#menu-warnings', { hasText: `${markup}.wav: no beat was heard` }).waitFor();
  });
});
