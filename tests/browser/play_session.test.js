// The calibration and the settings of /play, and a daemon that changes under it.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { scratch, until } from '../js/support/daemon.js';
import { close, launch } from './support/browser.js';
import { Band, chartFile, Player, smallDesktop } from './support/player.js';

const picture = (page) => page.evaluate(() => document.querySelector('#stage').toDataURL());

test('taps by ear set an offset, which is kept and makes late presses perfect', async (t) => {
  const tempo = { bpms: [{ quarter: 0, bpm: 300 }] };
  const file = chartFile({ tempo, notes: [{ time: 302, lane: 0 }] });
  const band = await Band.start(t, 'play', file);
  const player = await Player.open(t, await launch(t), band);
  const { page } = player;
  // In one task, so that no frame is drawn between the click and the look.
  const opened = await page.evaluate(() => {
    document.querySelector('#calibrate').click();
    return [document.querySelector('#apply').disabled, document.querySelector('#taps').textContent];
  });
  assert.deepEqual(opened, [true, '0 / 24']);
  const { beat } = await band.until((frame) => frame.input.playing);
  const times = Array.from({ length: 24 }, (_, index) => (beat + 2 + index) * 0.2 + 0.07);
  await band.perform(times.flatMap((time) => player.stroke('key', 'Space', time)));
  await player.sees('#taps', '24 taps');
  await page.click('#apply');
  const offset = Number(await page.inputValue('#audio'));
  assert.ok(Math.abs(offset - 70) < 10, `${offset} ms`);
  await page.click('#senses [value=visual]');
  await page.click('#pad');
  await player.sees('#taps', '1 / 24');

  await page.reload();
  await page.waitForSelector('#menu-sync[data-lock=locked]');
  assert.equal(await page.inputValue('#audio'), String(offset));
  await player.join();
  await band.skip(player);
  await band.perform(player.stroke('key', 'KeyD', 302.07));
  await player.sees('#score', '1,000');
});

test('storage that is damaged, of another version or switched off gives the usual settings', async (t) => {
  const band = await Band.start(t, 'serve');
  const browser = await launch(t);
  const block = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('no storage', 'SecurityError');
      },
    });
  for (const [options, layout] of [
    [{ stored: '{"version":1,"lay' }, 'falling'],
    [{ stored: '{"version":2,"layout":"fan","audio":0.1}' }, 'falling'],
    [{ stored: '{"version":1,"layout":"fan","audio":99,"rules":"ddr","pace":null}' }, 'fan'],
    [{ prepare: (page) => page.addInitScript(block) }, 'falling'],
  ]) {
    const { page } = await Player.open(t, browser, band, options);
    assert.equal(await page.getAttribute('#layouts [aria-pressed=true]', 'value'), layout);
    assert.deepEqual([await page.inputValue('#audio'), await page.inputValue('#rules')], ['0', 'classic']);
    await page.click('#layouts [value=side_scrolling]');
    await page.waitForSelector('[value=side_scrolling][aria-pressed=true]');
    await close(page);
  }
});

test('the demo is started from the page, and started again', async (t) => {
  const band = await Band.start(t, 'serve');
  const player = await Player.open(t, await launch(t), band);
  await player.sees('#menu-title', 'Nothing is playing');
  await player.page.click('#menu .demo');
  const { chart } = await band.until((frame) => frame.input.playing && frame.chart);
  await player.sees('#title', chart.title);
  await player.pressAnyNote();
  await band.daemon.ctl('seek', chart.notes.at(-1).time - 1);
  assert.ok((await player.verdict()).grades.miss > 0);

  await player.page.click('#results .play');
  await player.page.waitForSelector('#hud:visible');
  await band.until((frame) => frame.input.playing && frame.position < chart.notes.at(-1).time / 2);
});

test('a page that learns late that its demo has begun leaves out no note', async (t) => {
  const band = await Band.start(t, 'serve');
  const player = await Player.open(t, await launch(t), band);
  const { page } = player;
  // The reply to `load` is kept from the page until the test lets it through.
  await page.evaluate(async () => {
    const { prototype } = (await import('/tactus/index.js')).Client;
    const { send } = prototype;
    const gate = new Promise((open) => (globalThis.openGate = open));
    prototype.send = async function (verb, ...rest) {
      const reply = await send.call(this, verb, ...rest);
      if (verb === 'load') await gate;
      return reply;
    };
  });
  await page.click('#menu .demo');
  const { chart } = await band.until((frame) => frame.input.playing && frame.chart);
  await player.sees('#menu-title', chart.title);
  await band.daemon.ctl('seek', chart.notes[8].time);
  await band.until(({ input }) => input.position > chart.notes[8].time + 0.3);
  await page.evaluate(() => globalThis.openGate());
  await page.waitForSelector('#title:not(:empty)');
  const joinedBy = band.client.poll().input.position;
  await player.pressAnyNote();
  await page.keyboard.press('Escape');
  const { notes } = await player.verdict();
  assert.ok(notes[0].time <= chart.notes.find((note) => note.time > joinedBy).time);
});

test('a visitor from another machine may play, and is asked for the key to start the demo', async (t) => {
  const key = 'a key of some length';
  const band = await Band.start(t, 'metronome', '--key-file', scratch().write('key', key));
  const device = { ...smallDesktop, extraHTTPHeaders: { 'X-Forwarded-For': '192.0.2.1' } };
  const player = await Player.open(t, await launch(t), band, { device });
  const { page } = player;
  await player.join();
  await player.sees('#grade', 'miss');
  await page.click('#leave');
  await page.click('#menu .demo');
  await page.fill('#key-dialog input', key);
  assert.equal((await band.daemon.status()).source, 'metronome');
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  await page.click('#menu .demo');
  await band.until((frame) => frame.chart?.notes.length > 0);
});

test('the game goes on after the daemon restarts, and after another song is loaded', async (t) => {
  const song = (title) => chartFile({ title, notes: [{ time: 302, lane: 1 }] });
  const band = await Band.start(t, 'play', song('First'));
  const player = await Player.open(t, await launch(t), band);
  const hitOnce = async (title) => {
    await player.sees('#title', title);
    await player.page.waitForSelector('#sync[data-lock=locked]');
    await player.sees('#score', '0');
    await band.until((frame) => frame.chart?.title === title && frame.input.position < 300);
    await band.skip(player);
    await band.perform(player.stroke('key', 'KeyF', 302));
    await player.sees('#score', '1,000');
  };
  await player.join();
  await hitOnce('First');
  await band.daemon.stop();
  await player.sees('#banner', 'Waiting for the daemon…');
  await band.daemon.restart('play', song('Second'));
  await hitOnce('Second');
  await band.daemon.ctl('load', song('Third'));
  await hitOnce('Third');
});

test('the background floats unless motion is reduced, and the canvas follows the window', async (t) => {
  const band = await Band.start(t, 'play', chartFile({ notes: [{ time: 500, lane: 0 }] }));
  const { page } = await Player.open(t, await launch(t), band, {
    device: { ...smallDesktop, deviceScaleFactor: 2 },
  });
  await band.daemon.ctl('pause');
  const twoPictures = async () => {
    const first = await picture(page);
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    return first === (await picture(page));
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await until(twoPictures, 'a still picture');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await until(async () => !(await twoPictures()), 'a moving picture');
  await page.setViewportSize({ width: 300, height: 500 });
  await page.waitForSelector('#stage[width="600"][height="1000"]');
});
