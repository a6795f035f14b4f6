import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { until } from '../js/support/daemon.js';
import { launch, phone } from './support/browser.js';
import { chart, drums, folderOf, receiver, silentFile } from './support/console.js';
import { openEditor } from './support/editor.js';
import { Band, Player } from './support/player.js';

const steady = ['--bpm', 120, '--first-beat', 0, '--paused'];
const ownChart = (fields) => chart({ audio: 'song.wav', notes: [], ...fields });

test('the cue editor', async (t) => {
  const browser = await launch(t);

  await t.test('adds, names, drags and deletes cues and ranges, and the saved ones fire once', async (t) => {
    const tool = await receiver(t);
    const sheet = 'Time,Cue\n2,old\n12,unwanted\n';
    const file = folderOf({ 'song.wav': drums(30), 'song.csv': sheet });
    const args = ['play', file('song.wav'), '--chart', file('song.csv'), ...steady, '--to', tool.target];
    const { daemon, page, button, shows, click, drag, save, enter, status } = await openEditor(
      t,
      browser,
      args,
    );
    await click(4.1, 'cues', { clickCount: 2 });
    await page.keyboard.type('look');
    await page.keyboard.press('Enter');
    await enter('Arguments', 'red 0.5');
    await drag(2.1, 3.2, 'cues');
    await drag(5.9, 8.1, 'ranges');
    await enter('Name', 'Chorus');
    await drag(8, 9.1, 'ranges');
    await drag(7, 6, 'ranges');
    await enter('Start', '0:09');
    await shows('.notice', /must end after it starts/);
    await click(12.1, 'cues');
    await page.keyboard.press('Delete');
    await page.keyboard.press('Control+z');
    await shows('#cue-number', '4 of 4');
    await button('Redo').click();
    await shows('#edit-file', 'song.json · changes not saved');

    const saved = await save(file('song.json'));
    assert.deepEqual(saved.cues, [
      { time: 3, id: 'old' },
      { time: 4, id: 'look', arguments: ['red', 0.5] },
      { time: 5, end: 8, id: 'Chorus' },
    ]);
    assert.equal(readFileSync(file('song.csv'), 'utf8'), sheet);
    await until(async () => (await daemon.ctl('sections')).includes('Chorus'));
    await click(2.2, 'waves');
    await status((s) => s.state === 'playing' && s.position > 5.5);
    assert.deepEqual(tool.cues(), ['old', 'look', 'Chorus']);
    await daemon.restart('play', file('song.wav'), '--paused');
    assert.match(await daemon.ctl('sections'), /Chorus/);
  });

  await t.test('leaves room to draw over a song whose sections were heard', async (t) => {
    const cues = [
      { time: 0, end: 30, id: 'music/section', arguments: [1] },
      { time: 8, id: 'music/energy', arguments: [0.5] },
    ];
    const file = folderOf({ 'song.wav': drums(30), 'song.json': ownChart({ cues }) });
    const { drag, save } = await openEditor(t, browser, ['play', file('song.json'), '--paused']);
    await drag(2, 6, 'ranges');
    await drag(8, 12, 'cues');
    const saved = await save(file('song.json'));
    assert.deepEqual(saved.cues.map(({ time, end }) => `${time} ${end}`).sort(), [
      '0 30',
      '2 6',
      '8 12',
      '8 undefined',
    ]);
  });

  await t.test('moves the grid and the downbeat, and corrects the tempo', async (t) => {
    const file = folderOf({ 'song.wav': drums(30) });
    const { page, button, click, drag, save, enter, status, shows } = await openEditor(t, browser, [
      'play',
      file('song.wav'),
      ...steady,
    ]);
    await shows('#edit-note', /given a tempo/);
    await enter('BPM', '62,5');
    await button('Double the grid’s tempo').click();
    await button('Move grid').click();
    await drag(5, 5.25, 'waves');
    assert.ok(Math.abs((await save(file('song.json'))).tempo.first_beat - 0.25) < 0.03);
    await status((s) => s.bpm === 125);

    await enter('First beat', '0,5');
    await button('Stretch').click();
    await drag(12.5, 13, 'waves');
    assert.ok(Math.abs((await save(file('song.json'))).tempo.bpms[0].bpm - 120) < 0.5);
    await enter('BPM', '120');
    await page.locator('#grid-meter').selectOption('3/4');
    await click(7.1, 'ruler');
    await shows('#edit-place', /0:07\.\d+ +5·2/);
    await button('This is beat 1').click();
    await page.locator('#grid-reach').selectOption('here');
    await enter('BPM', '60');
    const { tempo } = await save(file('song.json'));
    assert.deepEqual(
      [tempo.first_beat, tempo.bpms.at(-1), tempo.meters],
      [1, { quarter: 12, bpm: 60 }, [{ bar: 0, meter: '3/4' }]],
    );
    await status((s) => s.bpm === 60 && s.beat_in_bar === 0 && s.meter === '3/4');
  });

  await t.test('taps cues and a range in as the song plays, at the times of the keys', async (t) => {
    const file = folderOf({ 'song.wav': drums(60), 'song.json': ownChart() });
    const band = await Band.start(t, 'play', file('song.json'), '--paused');
    const { page, button, save, shows } = await openEditor(t, browser, band.daemon);
    const player = await Player.at(page);
    await button('Play').click();
    await shows('#edit-play', 'Pause');
    const from = Math.ceil((await band.until(({ input }) => input.playing)).position) + 2;
    const key = (code, time) => player.stroke('key', code, from + time);
    await band.perform([
      ...key('KeyC', 0.06),
      ...key('KeyC', 0.16),
      ...key('KeyR', 0.44),
      ...key('KeyR', 1.52),
    ]);
    await page.locator('#snap').selectOption('0');
    await page.locator('#snap').blur();
    const free = band.client.poll().position + 1.123;
    await band.perform(player.stroke('key', 'KeyC', free));
    const { cues } = await save(file('song.json'));
    assert.deepEqual(cues.slice(0, 2), [
      { time: from, id: 'cue' },
      { time: from + 0.5, end: from + 1.5, id: 'cue' },
    ]);
    assert.ok(cues.length === 3 && Math.abs(cues[2].time - free) < 0.01, `${cues[2].time} for ${free}`);
  });

  await t.test('never saves over a change from elsewhere, and loses no edits', async (t) => {
    const file = folderOf({
      'song.wav': drums(30),
      'song.json': ownChart(),
      'other.json': chart({ title: 'Other' }),
    });
    const { daemon, page, button, shows, save } = await openEditor(t, browser, [
      'play',
      file('song.json'),
      '--paused',
    ]);
    await button('Add cue').click();
    const theirs = ownChart({ cues: [1, 2].map((time) => ({ time, id: 'theirs' })) });
    writeFileSync(file('song.json'), theirs);
    await page.keyboard.press('Control+s');
    await shows('.notice', /^Not saved: song\.json has changed/);
    assert.equal(readFileSync(file('song.json'), 'utf8'), theirs);
    await button('Open it again').click();
    await shows('#cue-number', 'none of 2 selected');
    await button('Undo').click();

    await daemon.ctl('load', file('other.json'));
    await shows('#edit-note', /another song now/);
    await shows('#edit-title', 'Long song');
    await daemon.restart();
    await page.locator('#edit-note').waitFor({ state: 'hidden' });
    assert.deepEqual((await save(file('song.json'))).cues, [{ time: 0, id: 'cue' }]);
    assert.equal(readFileSync(file('song.json.before'), 'utf8'), theirs);
  });

  await t.test(
    'asks before it moves a running show, and cannot save outside the media folders',
    async (t) => {
      const file = folderOf({ 'song.wav': drums(60), 'song.json': ownChart() });
      const desk = await openEditor(t, browser, ['demo']);
      const { daemon, button, shows, click, status } = desk;
      await shows('#edit-note', /demo has no file/);
      await daemon.ctl('load', file('song.json'), 'start=10');
      await shows('#edit-note', /outside the media folders/);
      const { epoch } = await daemon.status();
      await click(5, 'waves');
      await button('Cancel').click();
      await button('Add cue').click();
      await shows('#cue-number', '1 of 1');
      assert.ok(await button('Save').isDisabled());
      assert.equal((await status(() => true)).epoch, epoch);
      assert.deepEqual(readdirSync(file()), ['song.json', 'song.wav']);
    },
  );

  await t.test('draws the drums where they are, zooms, and works by touch', async (t) => {
    const file = folderOf({
      'song.wav': drums(30),
      'song.json': ownChart({ tempo: { bpms: [{ quarter: 0, bpm: 1 }] }, cues: [{ time: 2, id: 'a' }] }),
    });
    const { page, button, ask, pointAt, save } = await openEditor(
      t,
      browser,
      ['play', file('song.json'), '--paused'],
      phone,
    );
    const span = await ask(({ view }) => view.span);
    await button('Zoom in').tap();
    assert.equal(await ask(({ view }) => view.span), span / 2);
    /** How much of the canvas's column at that time is painted. */
    const inkAt = (time) =>
      ask(({ view }, at) => {
        const canvas = document.querySelector('#waves canvas');
        const { data } = canvas.getContext('2d').getImageData(view.xOf(at), 130, 1, canvas.height - 130);
        return data.filter((value, i) => i % 4 === 3 && value === 255).length;
      }, time);
    await until(async () => (await inkAt(1.03)) > 2 * (await inkAt(0.96)) + 10);

    await page.locator('#snap').selectOption('0');
    const { devtools } = await Player.at(page);
    for (const [type, time] of [
      ['touchStart', 2],
      ['touchMove', 2.5],
      ['touchMove', 3],
      ['touchEnd', 3],
    ]) {
      const [x, y] = await pointAt(time, 'cues');
      await devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: type === 'touchEnd' ? [] : [{ x, y }],
      });
    }
    assert.ok(Math.abs((await save(file('song.json'))).cues[0].time - 3) < 0.05);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
  });

  await t.test(
    'paints two hours with 10,000 cues in as few strokes as the canvas is wide, and saves them',
    async (t) => {
      const audio = silentFile('song.wav', 7200);
      const cues = Array.from({ length: 10_000 }, (_, i) => ({
        time: (i * 7) / 10,
        ...(i % 5 ? {} : { end: i * 0.7 + 2 }),
        id: `cue ${i}`,
        arguments: [i],
      }));
      const file = join(dirname(audio), 'song.json');
      writeFileSync(file, ownChart({ cues }));
      const { page, button, ask, save, enter, shows } = await openEditor(t, browser, [
        'play',
        file,
        '--paused',
      ]);
      await button('All').click();
      await shows('#edit-file', 'song.json · saved');
      const strokes = await ask(async (editor) => {
        const { fillRect } = CanvasRenderingContext2D.prototype;
        let count = 0;
        const own = document.querySelector('#waves canvas').getContext('2d');
        own.fillRect = (...box) => (++count, fillRect.apply(own, box));
        editor.view.show(0, 7000);
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        return count / editor.view.width;
      });
      assert.ok(strokes > 0.3 && strokes < 6, `${strokes} for each pixel`);
      await page.keyboard.press('.');
      await enter('Name', 'first');
      assert.deepEqual(
        (await save(file)).cues.map(({ id }) => id),
        ['first', ...cues.slice(1).map(({ id }) => id)],
      );
    },
  );
});
