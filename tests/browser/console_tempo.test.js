import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, start, until } from '../js/support/daemon.js';
import { launch } from './support/browser.js';
import { drumFile, openConsole, songFile } from './support/console.js';
import { Player } from './support/player.js';

/** A native client, and a function that gives its beats so far. */
function watchBeats(t, daemon) {
  const watcher = start(program, [
    'watch',
    '--json',
    '--fps',
    50,
    '--duration',
    300,
    '--server',
    daemon.server,
  ]);
  t.after(() => watcher.child.kill());
  const events = () =>
    watcher.output
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return () => events().filter(({ type }) => type === 'beat');
}

async function setBpm(page, bpm) {
  await page.getByLabel('New BPM').fill(String(bpm));
  await page.keyboard.press('Enter');
}

test("the console's tempo controls", async (t) => {
  const browser = await launch(t);

  await t.test('set, double and halve the metronome, and show a refusal', async (t) => {
    const { page, button, status, shows } = await openConsole(t, browser, ['metronome', '--meter', '7/8']);
    await shows('#lights', '1234567');
    await page.locator('#lights .lit').waitFor();
    await button('Double the tempo').click();
    await status((s) => s.bpm === 240);
    await setBpm(page, 600.5);
    await shows('#bpm', '600.5');
    await page.keyboard.press('d');
    await shows('.notice[data-kind=refusal]', /1000/);
    await button('Halve the tempo').click();
    await status((s) => s.bpm === 300.25);
  });

  await t.test("move the metronome's beats and bar lines", async (t) => {
    const { daemon, page, button, shows } = await openConsole(t, browser, ['metronome', '--bpm', 240]);
    const beats = watchBeats(t, daemon);
    const movedBy = (ms) =>
      until(
        () =>
          beats()
            .slice(-2)
            .filter((b) => Math.abs(b.position - b.index / 4 - ms / 1000) < 1e-6).length === 2,
      );
    await button('Nudge 10 ms later').click();
    await page.keyboard.press('ArrowRight');
    await movedBy(20);
    await button('Nudge 10 ms earlier').click();
    await movedBy(10);

    // At 1 BPM, beat 2 stays the nearest for half a minute.
    await daemon.ctl('bpm', 1);
    await daemon.ctl('seek', 121);
    await shows('#count', '1·3');
    await button('This is beat 1').click();
    await shows('#count', '2·1');
    const { beat, beat_in_bar: beatInBar } = await daemon.status();
    assert.deepEqual([beat, beatInBar], [2, 0]);
  });

  await t.test('tap as the pad goes down, and not again as it is let go', async (t) => {
    const { daemon, page, button } = await openConsole(t, browser, ['metronome', '--bpm', 7]);
    await page.evaluate(async () => {
      const { client } = (await import('/console/main.js')).desk;
      const send = client.send.bind(client);
      window.taps = 0;
      client.send = (verb, ...rest) => ((window.taps += verb === 'tap'), send(verb, ...rest));
    });
    await button('Tap').hover();
    await page.mouse.down();
    assert.equal(await page.evaluate(() => window.taps), 1);
    await page.mouse.up();
    assert.equal(await page.evaluate(() => window.taps), 1);
    await until(async () => {
      await page.keyboard.press('t', { delay: 300 });
      return (await daemon.status()).bpm > 20;
    });
  });

  await t.test('count taps from the touch or the key, however late the page hears of it', async (t) => {
    const { page, button } = await openConsole(t, browser, ['metronome', '--bpm', 7]);
    const player = await Player.at(page);
    const { x, y } = await button('Tap').boundingBox();
    // Both taps of a pair come at once, so only their stamps say how far apart they were.
    for (const [bpm, stroke] of [
      [150, player.stroke('key', 'KeyT', 0)],
      [240, player.stroke('mouse', { x: x + 20, y: y + 20 }, 0)],
    ]) {
      await until(async () => {
        // So long a rest ends a run of taps.
        await sleep(3000);
        const now = Date.now() / 1000;
        for (const stamp of [now - 60 / bpm, now]) for (const [, send] of stroke) await send(stamp);
        // Commands keep their order, so this is answered after the taps.
        const { text } = await page.evaluate(async () =>
          (await import('/console/main.js')).desk.client.send('status'),
        );
        return Math.abs(JSON.parse(text).bpm - bpm) < 2;
      }, `${bpm} BPM`);
    }
  });

  await t.test('correct the tracker, beside its confidence and input level', async (t) => {
    const args = ['listen', '--input', drumFile(180)];
    const { daemon, page, button, status, shows, pressed } = await openConsole(t, browser, args);
    await shows('#level-text', /^−\d+ dB$/);
    await shows('#confidence-text', /^\d+%$/);
    await setBpm(page, 120);
    await shows('#state', /locked|coasting/);
    await button('Hold the tempo').click();
    const { bpm } = await status((s) => s.hold);
    await pressed('#hold');
    await button('Halve the tempo').click();
    await status((s) => Math.abs(s.bpm - bpm / 2) < 2);
    await button('Double the tempo').click();
    await status((s) => Math.abs(s.bpm - bpm) < 2);
    await button('Auto: drop all corrections').click();
    await status((s) => !s.hold);
    assert.ok(await button('Restart').isDisabled());

    await daemon.restart('listen', '--input', drumFile(90, 8));
    await shows('#level-text', 'Clipping');
  });

  await t.test("change a charted song's speed, and the grid of bare audio", async (t) => {
    const { daemon, button, status, agree, shows } = await openConsole(t, browser, [
      'play',
      songFile(),
      '--loop',
    ]);
    for (const name of ['Tap', 'This is beat 1', 'Nudge 10 ms later'])
      assert.ok(await button(name).isHidden());
    await button('Halve the tempo').click();
    await agree();
    await status((s) => s.speed === 0.5);

    await daemon.ctl('speed', 1);
    await daemon.ctl('load', drumFile(90), 'bpm=100');
    await shows('#tempo-hint', /grid/);
    await button('Double the tempo').click();
    assert.equal((await status((s) => s.bpm === 200)).speed, 1);
  });
});
