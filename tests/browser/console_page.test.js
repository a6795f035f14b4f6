import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { program, scratch, start, until } from '../js/support/daemon.js';
import { launch, phone } from './support/browser.js';
import { chart, openConsole, receiver, songFile } from './support/console.js';

const markup = '<img src=x onerror=alert(1)><b>&amp;';
const output = (name, port) =>
  `[[output]]\nname = '${name}'\nto = "osc@127.0.0.1:${port}"\nsignals = ["all"]\n`;

test('the console', async (t) => {
  const browser = await launch(t);

  await t.test('mutes an output, and sets and saves its latency', async (t) => {
    const [wall, desk] = [await receiver(t), await receiver(t)];
    const { folder, write } = scratch();
    const config = write('show.toml', output('wall', wall.port) + output('desk', desk.port));
    const { page, button, status, agree } = await openConsole(t, browser, ['metronome', '--config', config]);
    const row = page.getByRole('group', { name: 'desk' });
    await button('Mute', row).click();
    await agree();
    await until(() => desk.heard.at(-1)?.includes('stopped'));
    assert.deepEqual(
      (await status(() => true)).outputs.map(({ muted }) => muted),
      [false, true],
    );
    desk.heard.length = 0;
    await row.locator('[aria-pressed=true]').click();
    await until(() => desk.heard.some((text) => text.startsWith('/tactus/beat')));

    await row.getByLabel('Latency in ms').fill('42.5');
    await page.keyboard.press('Enter');
    await status((s) => s.outputs[1].latency_ms === 42.5);
    await button('5 ms more latency', row).click();
    await until(async () => (await row.getByLabel('Latency in ms').inputValue()) === '47.5');
    await button('5 ms less latency', page.getByRole('group', { name: 'wall' })).click();
    await status((s) => s.outputs[0].latency_ms === -5);
    await button('Save latencies').click();
    await until(() => existsSync(join(folder, 'show.trims.toml')));
  });

  await t.test('lists clients with the quality of their sync', async (t) => {
    const { daemon, shows } = await openConsole(t, browser, ['metronome']);
    const watcher = start(program, ['watch', '--fps', 10, '--server', daemon.server]);
    t.after(() => watcher.child.kill());
    await shows('#client-count', '2');
    await shows('#clients ul', /This page127\.0\.0\.1[:\d]*(good|fair|poor) ±/);
    await shows('#clients ul', /Program127\.0\.0\.1[:\d]*(good|fair|poor) ±/);
  });

  await t.test('shows markup in titles, cues, outputs and songs as text, and fits a phone', async (t) => {
    const { write } = scratch();
    const long = markup + 'W'.repeat(20);
    const song = write(
      `${long}.json`,
      chart({ title: long, cues: [{ time: 2, id: long, arguments: [markup] }] }),
    );
    const config = write('show.toml', output(long, (await receiver(t)).port));
    const args = ['play', song, '--paused', '--config', config];
    const { daemon, page, button, shows } = await openConsole(t, browser, args, phone);
    await shows('#title', long);
    assert.equal(await page.title(), `${long} · Tactus`);
    await shows('#next-cue', `${long} ${markup} in 2 s`);
    await shows('#outputs .name', long);
    await daemon.ctl('cue', markup, 7);
    await shows('#last-cue', `${markup} 7`);

    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
    const small = await page
      .locator('button:visible, a:visible')
      .evaluateAll((controls) =>
        controls
          .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
          .map((c) => c.outerHTML),
      );
    assert.deepEqual(small, []);

    await button('Play').tap();
    await shows('#play', 'Pause');
    await button('Songs…').tap();
    await page.locator('.picker li button', { hasText: long }).tap();
    await shows('#question-text', `Load ${long}?`);
    await page.locator('#yes').tap();
    await shows('.notice', /^Loaded <img/);
    assert.equal(await page.locator('img').count(), 1);
  });

  await t.test('draws beats and cues on a strip that moves with the song', async (t) => {
    const song = songFile({ cues: [{ time: 12, id: 'drop' }] });
    const { daemon, page } = await openConsole(t, browser, ['play', song, '--paused']);
    // How far across the strip the first pixel of the cues' colour is.
    const cueAt = () =>
      page.locator('#scroller').evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 6, canvas.width, 1);
        return (
          data.findIndex((red, i) => i % 4 === 0 && red > 150 && red < 200 && data[i + 2] > 240) /
          4 /
          canvas.width
        );
      });
    for (const [position, share] of [
      [8, 0.75],
      [10, 0.5],
    ]) {
      await daemon.ctl('seek', position);
      await until(async () => Math.abs((await cueAt()) - share) < 0.01);
    }
  });

  await t.test('draws a cue with an end as a range, also long after it began', async (t) => {
    const song = songFile({ cues: [{ time: 12, end: 40, id: 'verse' }] });
    const { daemon, page } = await openConsole(t, browser, ['play', song, '--paused']);
    // How far across the strip the line under the labels starts and ends.
    const rangeAt = () =>
      page.locator('#scroller').evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 24, canvas.width, 1);
        const isCue = (red, i) => i % 4 === 0 && red > 150 && red < 200 && data[i + 2] > 240;
        return [data.findIndex(isCue), data.findLastIndex(isCue)].map((at) => at / 4 / canvas.width);
      });
    for (const [position, ...shares] of [
      [10, 0.5, 1],
      [36, 0, 0.75],
    ]) {
      await daemon.ctl('seek', position);
      await until(async () => (await rangeAt()).every((share, i) => Math.abs(share - shares[i]) < 0.01));
    }
  });

  await t.test('says when the daemon is away, and recovers when one is back', async (t) => {
    const { daemon, page, button, status, shows } = await openConsole(t, browser, ['play', songFile()]);
    await button('Stop').click();
    await daemon.stop('SIGKILL');
    await page.locator('#away').waitFor();
    await shows('#sync', 'Reconnecting…');
    for (const control of ['#stop', '#yes']) assert.ok(await page.locator(control).isDisabled());

    await daemon.restart('metronome', '--bpm', 90, '--meter', '3/4');
    await shows('#sync', /^In sync/);
    await shows('#title', 'Metronome');
    await shows('#lights', '123');
    await page.locator('#away').waitFor({ state: 'hidden' });
    assert.ok(await page.locator('#question').isHidden());
    await button('Double the tempo').click();
    await status((s) => s.bpm === 180 && s.state === 'playing');
  });
});
