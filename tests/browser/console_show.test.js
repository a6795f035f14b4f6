// A show as the console runs it: the set list and GO, sections, stems, pads, the lock, and listening.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { Daemon, until } from '../js/support/daemon.js';
import { launch, open } from './support/browser.js';
import { chart, drumFile, drums, folderOf, openConsole, receiver, wav } from './support/console.js';

const songs = Object.fromEntries(
  ['One', 'Two', 'Three', 'Four'].map((title) => [`${title}.json`, chart({ title })]),
);
const standby = (title) => (s) => s.set?.standby?.title === title;

/** Notes that do not repeat, four to a second. */
function melody(seconds) {
  const pitch = (step, voice) =>
    110 * 2 ** (voice + (Math.floor(Math.abs(Math.sin(step * 12.9898 + voice * 7) * 43758)) % 24) / 12);
  return wav(seconds, (time) =>
    [0, 1, 2].reduce(
      (sum, voice) =>
        sum +
        0.25 *
          Math.exp(-9 * (time % 0.25)) *
          Math.sin(2 * Math.PI * pitch(Math.floor(4 * time), voice) * time),
      0,
    ),
  );
}

test('a show in the console', async (t) => {
  const browser = await launch(t);

  await t.test('builds a set list, runs it by GO, and orders it again while it plays', async (t) => {
    const file = folderOf(songs);
    const { daemon, restart, page, button, status, shows, submit, closed, agree } = await openConsole(
      t,
      browser,
      ['serve', '--media-folder', file()],
    );
    async function add(...titles) {
      await button('Add songs…').click();
      for (const title of titles) {
        await page.getByRole('searchbox').fill(title);
        await shows('.picker ul', new RegExp(`^${title}[^A-Z]*${title}.json$`));
        await page.keyboard.press('Enter');
        await shows('.picker .hint', `Added ${title}.`);
      }
      await page.keyboard.press('Escape');
    }
    await button('New set list').click();
    await add('Two', 'One', 'Three');
    await button('Move One up').click();
    await page.getByLabel('After Two').selectOption('continue');
    await submit({});
    await shows('dialog .fault', /needs a name/);
    await submit({ Name: 'Friday' });
    await closed();
    assert.equal(
      readFileSync(file('Friday.m3u8'), 'utf8'),
      '#EXTM3U\nOne.json\n#TACTUS:then=continue\nTwo.json\nThree.json\n',
    );
    await shows('#go', 'GO1 · One');
    await daemon.ctl('seek', 62);
    await shows('#go', 'GOFrom 1:02 in 1 · One');
    await page.locator('#set ol button').first().click();
    await shows('#go', 'GO1 · One');
    await page.locator('#go').click();
    const { epoch } = await status((s) => s.title === 'One' && s.state === 'playing');
    await shows('#go', 'GO2 · Two');

    await button('Edit the set list').click();
    await add('Four');
    await button('Move One down').click();
    await button('Move Four up').click();
    await submit({});
    await closed();
    await shows('#set ol', /^1Two.*2One.*3Four.*4Three/);
    const now = await status(standby('Four'));
    assert.deepEqual([now.epoch, now.state, now.set.number], [epoch, 'playing', 2]);
    await shows('#set .playing', /One/);

    await page.keyboard.press(']');
    await status(standby('Three'));
    await page.locator('#set li button', { hasText: 'Two' }).click();
    await shows('#go', 'GO1 · Two');
    await page.keyboard.press('g');
    await agree();
    await status((s) => s.title === 'Two' && s.state === 'playing');

    await button('Edit the set list').click();
    await button('Remove Four').click();
    writeFileSync(file('Friday.m3u8'), 'Three.json\n');
    await submit({});
    await shows('dialog .fault', /has changed since/);
    await button('Cancel').click();
    await restart();
    await button('Open a set list').click();
    await page.locator('.picker li button', { hasText: 'Friday' }).click();
    await shows('#go', 'GO1 · Three');
  });

  await t.test("orders the configuration's own list, and leaves a vamp by GO", async (t) => {
    const config = '[[song]]\nfile = "One.json"\n\n# The scene\n[[song]]\nfile = "scene.json"  # long\n';
    const file = folderOf({
      ...songs,
      'scene.json': chart({ title: 'Scene', cues: [{ time: 0, end: 60, id: 'Vamp' }] }),
      'show.toml': config,
    });
    const { page, button, status, shows, submit, closed } = await openConsole(t, browser, [
      'play',
      '--config',
      file('show.toml'),
    ]);
    await button('Edit the set list').click();
    await button('Move Scene up').click();
    await page.getByLabel('Count-in of One').selectOption('2');
    await submit({});
    await closed();
    assert.equal(
      readFileSync(file('show.toml'), 'utf8'),
      '# The scene\n[[song]]\nfile = "scene.json"  # long\n\n[[song]]\nfile = "One.json"\ncount_in = 2\n',
    );
    await shows('#go', 'GO1 · Scene');
    await page.locator('#go').click();
    await status((s) => s.position > 0.6);
    await shows('#go', 'GOLeave the vamp');
    await page.locator('#go').click();
    await status((s) => s.vamp === 'leaving' && s.title === 'Scene');
  });

  await t.test('jumps to a section, loops it, and fades stems and the song', async (t) => {
    const cues = 'Time,Cue\n0,Intro\n8,Chorus\n16,Verse\n24,Chorus\n';
    const file = folderOf({ 'song/Drums.wav': drums(40), 'song/Bass.wav': drums(40), 'song/cues.csv': cues });
    const { page, button, status, shows, agree, pressed } = await openConsole(t, browser, [
      'play',
      file('song'),
      '--bpm',
      120,
      '--paused',
    ]);
    await shows('#sections', 'IntroChorusVerseChorus');
    await button('Chorus').last().click();
    await status((s) => s.position === 24);
    await page.locator('#sections :nth-child(4)[aria-current=true]').waitFor();
    await button('Loop section').click();
    assert.deepEqual((await status((s) => s.loop)).loop, [24, 40]);
    await pressed('#loop-section');
    await button('Play').click();
    const gainOf = (s, name) => s.stems.find((stem) => stem.name === name).gain;
    await page.getByLabel('Level of Bass').fill('0.4');
    await status((s) => gainOf(s, 'Bass') === 0.4);
    await until(async () =>
      (await page.evaluate(async () => (await import('/console/main.js')).desk.status)).stems.some(
        ({ gain }) => gain === 0.4,
      ),
    );
    await button('Mute Bass').click();
    await status((s) => gainOf(s, 'Bass') === 0 && gainOf(s, 'Drums') === 1);
    await page.locator('#stems [aria-pressed=true]').click();
    await status((s) => gainOf(s, 'Bass') === 0.4);
    await button('Fade out').click();
    await agree();
    await status((s) => s.state === 'stopped');
  });

  await t.test("fires the song's cues and its own pads, each once", async (t) => {
    const tool = await receiver(t);
    const cues = [100, 101].map((time) => ({ time, id: 'look', arguments: ['red'] }));
    const file = folderOf({
      'song.json': chart({ cues }),
      'show.toml': '[pads]\nZero = "cue blackout"\nAll = "cue full"\n',
    });
    const { page, button, shows, submit, closed } = await openConsole(t, browser, [
      'play',
      file('song.json'),
      '--paused',
      '--config',
      file('show.toml'),
      '--to',
      tool.target,
    ]);
    await shows('#pads .grid', 'ZeroAlllook red');
    await button('Add a pad…').click();
    await submit({ Name: 'Strobe on' });
    await closed();
    for (const name of ['look red', 'Strobe on', 'Zero']) await button(name).click();
    await until(() => tool.cues().length >= 3);
    await button('Edit the pads').click();
    await button('Zero').click();
    await submit({}, 'Remove');
    await shows('#pads .grid', 'AllStrobe onlook red');
    assert.deepEqual(tool.cues(), ['look', 'Strobe on', 'blackout']);
    assert.equal(await page.locator('dialog[open]').count(), 0);
  });

  await t.test('locks every console until it is unlocked, and leaves GO', async (t) => {
    const file = folderOf({ ...songs, 'set.m3u': 'One.json\nTwo.json\n' });
    const { daemon, page, button, status, agree, pressed, view } = await openConsole(t, browser, [
      'play',
      file('set.m3u'),
    ]);
    await page.getByLabel('Ask before interrupting').uncheck();
    await button('Lock the show').click();
    await pressed('#lock');
    const other = await open(t, browser, `${daemon.url}/#set-up`);
    await other.locator('#locked').waitFor();
    assert.ok(await button('Add an output…', other).isDisabled());
    const refusal = await other.evaluate(async () => {
      const { desk } = await import('/console/main.js');
      return desk.post('save-pad', { name: 'a', command: 'go' }).catch((error) => error.message);
    });
    assert.match(refusal, /locked/);
    for (const control of [
      '#seek',
      '#songs-open',
      '#set-edit',
      '#reset',
      '#double',
      '#speed',
      '[value=listen]',
    ])
      assert.ok(await page.locator(control).isDisabled(), control);
    await page.locator('#go').click();
    await status((s) => s.state === 'playing');
    await button('Stop').click();
    await button('Cancel').click();
    await view('Cues');
    assert.ok(await button('Add cue').isDisabled());
    await button('Lock the show').click();
    await agree();
    await status((s) => !s.locked && s.state === 'playing');
  });

  await t.test('shows the corrections in force and the place in the phrase while listening', async (t) => {
    const { page, button, shows } = await openConsole(t, browser, ['listen', '--input', drumFile(180)]);
    await shows('#state', 'locked');
    await button('Shift').click();
    await button('Nudge 10 ms later').click();
    await page.keyboard.press('f');
    await page.keyboard.press('p');
    await shows('#corrections', 'ShiftedYour phrase+10 msHeld');
    for (const bar of [1, 2]) await shows('#phrase-place b', `Bar ${bar} of 8`);
    await button('Auto: drop all corrections').click();
    await shows('#corrections', '');
  });

  await t.test('names the recognised song, and rejects it', async (t) => {
    const file = folderOf({
      'songs/tune.wav': melody(90),
      'songs/tune.json': chart({ title: 'Our tune', notes: [] }),
    });
    const daemon = Object.assign(new Daemon(), { environment: { XDG_CACHE_HOME: file() } });
    t.after(() => daemon.stop());
    await daemon.restart('listen', '--input', file('songs/tune.wav'), '--library', file('songs'));
    const { button, shows } = await openConsole(t, browser, daemon);
    await shows('#title', 'Our tune');
    await shows('#recognition div', /^Recognised.*1 song in the library/);
    await shows('#phrase-place b', /^Bar \d of 8$/);
    assert.ok(await button('Shift').isDisabled());
    await button('Wrong song').click();
    await shows('#title', 'Live input');
    await shows('#corrections', '1 rejected');
  });
});
