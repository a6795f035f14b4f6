import assert from 'node:assert/strict';
import { test } from 'node:test';

import { scratch } from '../js/support/daemon.js';
import { launch, phone } from './support/browser.js';
import { chart, openConsole, songFile } from './support/console.js';

test("the console's transport", async (t) => {
  const browser = await launch(t);

  await t.test('plays, pauses, restarts and stops', async (t) => {
    const { daemon, button, status, agree, shows } = await openConsole(t, browser, [
      'play',
      songFile(),
      '--paused',
    ]);
    await shows('#title', 'Long song');
    await daemon.ctl('seek', 61);
    await shows('#count', '31·3');
    await shows('#bpm', '120.0');
    await shows('#position', '1:01');
    await button('Play').click();
    await status((s) => s.state === 'playing');
    await shows('#state', 'playing');
    await shows('#play', 'Pause');
    await button('Restart').click();
    await agree();
    await status((s) => s.state === 'playing' && s.position < 60);
    await button('Pause').click();
    await agree();
    await status((s) => s.state === 'paused');
    await shows('#play', 'Play');
    await button('Stop').click();
    await status((s) => s.state === 'stopped');
  });

  await t.test('seeks and loops', async (t) => {
    const { daemon, page, button, status, shows } = await openConsole(t, browser, [
      'play',
      songFile(),
      '--paused',
    ]);
    await page.locator('#seek').click();
    await status((s) => Math.abs(s.position - s.length / 2) < 2);
    await daemon.ctl('seek', 21);
    await shows('#position', '0:21');
    await page.locator('#seek').press('ArrowRight');
    await status((s) => s.position === 26);
    await daemon.ctl('seek', 21);
    await shows('#count', '11·3');
    await button('Loop 4 bars').click();
    assert.deepEqual((await status((s) => s.loop)).loop, [20, 28]);
    await button('Loop song').click();
    await status((s) => s.loop?.[0] === 0 && s.loop[1] === s.length);
    await page.locator('#loop[aria-pressed=true]').click();
    await status((s) => s.loop === null);
  });

  await t.test('no single touch interrupts the music', async (t) => {
    const args = ['play', songFile(), '--loop', '--to', 'osc@127.0.0.1:9'];
    const { daemon, page, button, status } = await openConsole(t, browser, args, phone);
    const { epoch } = await daemon.status();
    for (const control of [
      '#play',
      '#stop',
      '#reset',
      '#seek',
      '#loop-bars',
      '#double',
      '[value=listen]',
      '.mute',
    ]) {
      await page.locator(control).tap();
      await button('Cancel').tap();
    }
    // Commands keep their order, so none of those is still on its way when this one has come.
    await page.locator('#click').tap();
    const after = await status((s) => s.click);
    assert.deepEqual([after.epoch, after.state, after.outputs[0].muted], [epoch, 'playing', false]);

    await page.getByLabel('Ask before interrupting').uncheck();
    await button('Stop').tap();
    await status((s) => s.state === 'stopped');
  });

  await t.test('asks by what the music does now, and not by the last status', async (t) => {
    const { daemon, page, shows } = await openConsole(t, browser, ['play', songFile()]);
    const goesOnUnasked = (staleState) =>
      page.evaluate(async (state) => {
        const { desk } = await import('/console/main.js');
        const { withdrawQuestion } = await import('/console/guard.js');
        desk.status = { ...desk.status, state };
        const refusing = setInterval(withdrawQuestion, 10);
        return desk.confirm('Go on?', 'Yes').finally(() => clearInterval(refusing));
      }, staleState);
    await shows('#state', 'playing');
    assert.equal(await goesOnUnasked('paused'), false);
    await daemon.ctl('pause');
    await shows('#state', 'paused');
    assert.equal(await goesOnUnasked('playing'), true);
  });

  await t.test('chooses a source, and finds and loads a song', async (t) => {
    const { write } = scratch();
    write('first.json', chart({ title: 'First' }));
    write('second.json', chart({ title: 'Second' }));
    write('broken.json', chart({ title: 'broken', audio: 'missing.ogg' }));
    const config = write('show.toml', '[network]\nmedia_folders = ["."]\n');
    const { page, button, status, agree, shows } = await openConsole(t, browser, [
      'serve',
      '--config',
      config,
    ]);
    await shows('#title', 'No song');
    assert.ok(await button('Play').isDisabled());
    await button('Listen').click();
    await status((s) => s.source === 'listen');
    await shows('#title', 'Live input');
    await button('Metronome').click();
    await agree();
    await status((s) => s.source === 'metronome');

    await button('Songs…').click();
    await page.locator('.picker li button', { hasText: 'Second' }).click();
    await agree();
    await status((s) => s.title === 'Second' && s.state === 'playing');
    await shows('#title', 'Second');

    await button('Songs…').click();
    await page.locator('.picker li button', { hasText: 'broken' }).click();
    await agree();
    await shows('.notice[data-kind=refusal]', /broken\.json/i);
    await status((s) => s.title === 'Second');

    await button('Metronome').click();
    await agree();
    await shows('#title', 'Metronome');
    await button('Song').click();
    await agree();
    await status((s) => s.source === 'song');
  });

  await t.test('has shortcuts, which a field keeps for itself and a held key does not repeat', async (t) => {
    const { daemon, page, status, shows, pressed } = await openConsole(t, browser, [
      'play',
      songFile(),
      '--paused',
    ]);
    await page.getByLabel('New BPM').press('l');
    await page.locator('#click').click();
    assert.equal((await status((s) => s.click)).loop, null);
    await page.keyboard.press('Space');
    assert.ok((await status((s) => s.state === 'playing')).click);
    await shows('#play', 'Pause');

    await page.keyboard.down('Space');
    await page.keyboard.down('Space');
    await page.keyboard.up('Space');
    await page.keyboard.press('Escape');
    await page.keyboard.press('l');
    await pressed('#loop');
    assert.equal((await daemon.status()).state, 'playing');
    await page.keyboard.press('s');
    await page.keyboard.press('Enter');
    await status((s) => s.state === 'stopped');

    await page.keyboard.press('?');
    await shows('#help[open]', /TTap1This is beat 1.*SpacePlay or pause/);
  });
});
