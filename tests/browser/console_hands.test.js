// The console under real hands: typed numbers, the search, the keyboard and a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { until } from '../js/support/daemon.js';
import { launch, phone } from './support/browser.js';
import { chart, drums, folderOf, openConsole, receiver, simfile, songFile } from './support/console.js';

const landscape = { ...phone, viewport: { width: 844, height: 390 } };
const smallest = { ...phone, viewport: { width: 320, height: 568 } };

/** A WAV file with a title in its tags. */
function titled(title) {
  const text = Buffer.from(`${title}\0`);
  const size = (number) => Buffer.from(Uint32Array.of(number).buffer);
  const tag = Buffer.concat([
    Buffer.from('INFOINAM'),
    size(text.length),
    text,
    Buffer.alloc(text.length % 2),
  ]);
  const file = Buffer.concat([drums(5), Buffer.from('LIST'), size(tag.length), tag]);
  file.writeUInt32LE(file.length - 8, 4);
  return file;
}

test('the console in the hand', async (t) => {
  const browser = await launch(t);

  await t.test('takes a decimal comma, keeps the old value on nonsense, and is left by Escape', async (t) => {
    const args = ['metronome', '--to', (await receiver(t)).target];
    const { daemon, page, status, shows, enter } = await openConsole(t, browser, args);
    await enter('New BPM', '92,5');
    await enter('Latency in ms', ' −12,5');
    await status((s) => s.bpm === 92.5 && s.outputs[0].latency_ms === -12.5);
    const latency = page.getByLabel('Latency in ms');
    for (const nonsense of ['12 5', '1,2,5', '1e3', '', '2500']) {
      await enter('Latency in ms', nonsense);
      await shows(
        '.notice[data-kind=refusal]',
        /latency in ms: a number from -2000 to 2000\. Nothing was changed/,
      );
      await until(async () => (await latency.inputValue()) === '-12.5');
    }
    for (const field of [latency, page.getByLabel('New BPM')]) {
      await field.fill('33');
      await page.keyboard.press('Escape');
      assert.notEqual(await field.inputValue(), '33');
    }
    // The keys are the console's again, and the error has gone.
    await page.keyboard.press('d');
    assert.equal((await status((s) => s.bpm === 185)).outputs[0].latency_ms, -12.5);
    await shows('.notice', '');

    await daemon.ctl('load', songFile());
    await daemon.ctl('pause');
    await shows('#state', 'paused');
    await enter('Speed in per cent', '87,5');
    await status((s) => s.speed === 0.875);
    await shows('#pace', '87.5% speed');
  });

  await t.test('searches titles without case or accents, by Enter and the arrows', async (t) => {
    const file = folderOf({
      'a/01.wav': titled('Café del Río'),
      'a/01.csv': 'Time,Cue\n1,beside\n',
      'b/01.wav': titled('CAFE\u0301 Øst'),
      'live/Ballad.json': chart({ title: 'Ballad', difficulty: 'live' }),
      'studio/Ballad.json': chart({ title: 'Ballad', tempo: { bpms: [{ quarter: 0, bpm: 77 }] } }),
      'package.json': '{"name": "x"}',
      'replay.csv': 'time,lane,action\n',
      'cues.csv': 'Time,Cue\n1,alone\n',
      'set.m3u': 'a/01.wav\n',
      'notes.mp3': 'This is text.',
    });
    const { page, status, shows } = await openConsole(t, browser, [
      'serve',
      '--paused',
      '--media-folder',
      file(),
    ]);
    const rows = (wanted) =>
      until(async () => (await page.locator('.picker li').allTextContents()).join('|') === wanted, wanted);
    await page.keyboard.press('o');
    await rows(
      'DemoBuilt in|Café del Ríoa/01.wav|CAFE\u0301 Østb/01.wav|Balladlive/Ballad.json|Balladstudio/Ballad.json',
    );
    await shows('.picker .hint', /cannot be read: notes\.mp3/);
    await page.keyboard.type('ost café');
    await rows('CAFE\u0301 Østb/01.wav');
    await page.getByRole('searchbox').fill('BALL');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await status((s) => s.bpm === 77);

    await page.keyboard.press('o');
    assert.equal(await page.getByRole('searchbox').inputValue(), '');
    await page.keyboard.type('rio');
    await rows('Café del Ríoa/01.wav');
    await page.keyboard.press('Enter');
    await shows('#next-cue', /^beside/);
  });

  await t.test("chooses a song's difficulty as it is loaded, and afterwards", async (t) => {
    const file = folderOf({ 'dance.sm': simfile });
    const { page, button, shows } = await openConsole(t, browser, [
      'serve',
      '--paused',
      '--media-folder',
      file(),
    ]);
    const isLoaded = (name) =>
      until(async () =>
        (
          await page.evaluate(async () => (await import('/console/main.js')).desk.frame.chart?.difficulty)
        )?.endsWith(name),
      );
    await button('Songs…').click();
    await page.locator('.picker li button', { hasText: 'Dance' }).click();
    await shows('.picker .hint', 'Choose a difficulty.');
    await page.locator('.picker li button', { hasText: 'Hard' }).click();
    await isLoaded('Hard');
    await until(async () => (await page.getByLabel('Difficulty').inputValue()) === 'dance-single:Hard');
    await page.getByLabel('Difficulty').selectOption('dance-single:Easy');
    await isLoaded('Easy');
  });

  await t.test(
    'seeks by keyboard with one question, and plays by Space after a source is chosen',
    async (t) => {
      const { daemon, page, button, status, shows, pressed } = await openConsole(t, browser, [
        'play',
        songFile(),
        '--paused',
      ]);
      await page.locator('#seek').focus();
      for (const key of ['PageUp', 'PageUp', 'ArrowLeft']) await page.keyboard.press(key);
      await status((s) => s.position === 55);
      await page.keyboard.press('Space');
      await shows('#play', 'Pause');
      await page.keyboard.press('Home');
      await shows('#question-text', 'Go to 0:00?');
      await page.keyboard.press('ArrowRight');
      await shows('#question-text', 'Go to 0:05?');
      await page.keyboard.press('Enter');
      await status((s) => s.position < 50);

      await button('Metronome').press('Enter');
      await page.locator('#yes:focus').waitFor();
      await page.keyboard.press('Enter');
      await pressed('[value=metronome]');
      await daemon.ctl('pause');
      await shows('#play', 'Play');
      await page.keyboard.press('Space');
      await status((s) => s.source === 'metronome' && s.state === 'playing');
    },
  );

  await t.test(
    'keeps the count, the connection and Tap in view on a phone, and its screen awake',
    async (t) => {
      const watchLocks = (page) =>
        page.addInitScript(() => {
          const { request } = WakeLock.prototype;
          WakeLock.prototype.request = function (kind) {
            window.asked = kind;
            return request.call(this, kind);
          };
        });
      for (const device of [phone, landscape, smallest]) {
        const { daemon, page, shows, view } = await openConsole(
          t,
          browser,
          ['metronome', '--bpm', 7],
          device,
          watchLocks,
        );
        await shows('#dock-sync', /^In sync/);
        for (const name of ['Set-up', 'Cues', 'Show']) {
          await view(name);
          await page.evaluate(() => scrollTo(0, 1e4));
          const hidden = await page.locator('#dock-count, #dock-sync, #dock-tap').evaluateAll(
            (parts) =>
              parts.filter((part) => {
                const { left, right, top, bottom } = part.getBoundingClientRect();
                return [left + 4, right - 4].some(
                  (x) => document.elementFromPoint(x, (top + bottom) / 2) !== part,
                );
              }).length,
          );
          assert.equal(hidden, 0, name);
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth),
            device.viewport.width,
          );
        }
        await until(async () => {
          await page.locator('#dock-tap').tap();
          await new Promise((done) => setTimeout(done, 250));
          return (await daemon.status()).bpm > 20;
        });
        assert.equal(await page.evaluate(() => window.asked), 'screen');
      }
    },
  );
});
