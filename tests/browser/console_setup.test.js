// The console's Set-up: outputs, sound, MIDI controls and folders, and the configuration that they end up in.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { Daemon, program, start, until } from '../js/support/daemon.js';
import { launch } from './support/browser.js';
import { chart, drums, folderOf, openConsole, receiver, startDaemon } from './support/console.js';
import { startJack } from './support/jack.js';

const names = ({ outputs }) => outputs.map(({ name }) => name).join();

async function daemonOn(t, jack, ...args) {
  const daemon = Object.assign(new Daemon(), { environment: jack.environment });
  t.after(() => daemon.stop());
  await daemon.restart(...args);
  return daemon;
}

test("the console's set-up", async (t) => {
  const browser = await launch(t);

  await t.test('adds, tests, edits and removes outputs, and keeps what the user wrote', async (t) => {
    const [old, desk, moved] = [await receiver(t), await receiver(t), await receiver(t)];
    const mine = [
      '\ufeff# Our show',
      '[metronome]',
      'bpm = 92,5  # as on the record',
      '',
      '[[output]]  # the wall',
      `to = "${old.target}"`,
      'latency_ms = 40',
      '',
    ].join('\r\n');
    const config = folderOf({ 'show.toml': mine })('show.toml');
    const { daemon, page, button, status, shows, view, submit, closed, agree, restart } = await openConsole(
      t,
      browser,
      ['metronome', '--paused', '--config', config],
    );
    await view('Set-up');
    await button('Add an output…').click();
    await submit({ Sends: 'qlcplus', Name: 'osc', Address: `127.0.0.1:${desk.port}` });
    await shows('dialog .fault', /named 'osc' already/);
    await submit({ Name: 'Desk "1"', Address: '127.0.0.1:port' });
    await shows('dialog .fault', /port/);
    assert.equal(readFileSync(config, 'utf8'), mine);
    await submit({ Address: `127.0.0.1:${desk.port}` });
    await closed();
    const row = page.getByRole('group', { name: 'Desk "1"' });
    await button('Test', row).click();
    await until(() => desk.heard.some((text) => text.includes('beat')));
    assert.ok(readFileSync(config, 'utf8').startsWith(mine));

    await button('Edit', page.getByRole('group', { name: 'osc', exact: true })).click();
    await submit({ Name: 'Wall', Address: `127.0.0.1:${moved.port}` });
    await closed();
    await button('Remove', row).click();
    await agree();
    await status((s) => names(s) === 'Wall');
    assert.equal(readFileSync(config, 'utf8'), `${mine.replace(old.port, moved.port)}name = "Wall"\r\n`);
    await restart('metronome', '--config', config);
    await until(() => moved.heard.some((text) => text.startsWith('/tactus/beat')));
    assert.equal((await daemon.status()).outputs[0].latency_ms, 40);

    writeFileSync(config, '[broken');
    await button('Add an output…').click();
    await submit({});
    await shows('dialog .fault', /show\.toml:1/);
    assert.equal(readFileSync(config, 'utf8'), '[broken');
  });

  await t.test('keeps its set-up for the next start of a daemon that has no configuration', async (t) => {
    const [flagged, added] = [await receiver(t), await receiver(t)];
    const home = folderOf({ 'Music/one.json': chart({ title: 'One' }) });
    const daemon = await startDaemon(t, 'serve');
    await daemon.stop();
    let running;
    const stop = () => running?.child.kill() && running.ended;
    t.after(stop);
    async function restart() {
      await stop();
      const args = ['serve', '--device', 'null', '--port', daemon.port, '--to', flagged.target];
      running = start(program, args, { env: { ...process.env, HOME: home(), XDG_CONFIG_HOME: '' } });
      await until(() => running.output.includes('console:'));
    }
    await restart();
    const { page, button, status, shows, view, submit, closed, noticed } = await openConsole(
      t,
      browser,
      daemon,
    );
    await view('Set-up');
    await button('Add an output…').click();
    await submit({ Name: 'added', Address: `127.0.0.1:${added.port}` });
    await closed();
    await button('Add a media folder').click();
    await button('Music').click();
    await until(
      async () => (await page.getByLabel('Folder', { exact: true }).inputValue()) === home('Music'),
    );
    await submit({}, 'Add this folder');
    await closed();
    await shows('#setup-file', `Changes are saved in ${home(`.config/tactus/console-${daemon.port}.toml`)}`);
    assert.equal(JSON.parse(await daemon.ctl('songs', 'one')).total, 1);

    await restart();
    await status((s) => names(s) === 'added,osc');
    await daemon.ctl('load', 'one.json');
    rmSync(home('Music'), { recursive: true });
    await restart();
    assert.match((await status(() => true)).warnings[0].text, /Music.* is not a folder/);
    await noticed();
    await button('Remove', page.getByRole('group', { name: 'Music' })).click();
    await page.locator('#yes').click();
    await page.getByRole('group', { name: 'Music' }).waitFor({ state: 'hidden' });
  });

  await t.test("edits and removes a flag's output, and says when changes cannot be kept", async (t) => {
    const [one, two] = [await receiver(t), await receiver(t)];
    const { daemon, page, button, status, shows, view, submit, closed, agree } = await openConsole(
      t,
      browser,
      ['serve', '--to', one.target, '--to', two.target],
    );
    await view('Set-up');
    await shows('#setup-file', /until this daemon ends/);
    await button('Edit', page.getByRole('group', { name: 'osc-2' })).click();
    await submit({ Name: 'second' });
    await closed();
    await button('Remove', page.getByRole('group', { name: 'osc', exact: true })).click();
    await agree();
    await status((s) => names(s) === 'second');
    await daemon.ctl('reload');
    assert.equal(names(await daemon.status()), 'second');
  });

  await t.test('with JACK', async (t) => {
    const jack = await startJack(t, 8);

    await t.test('moves the sound to another device and other channels while the song plays', async (t) => {
      const file = folderOf({ 'show.toml': '', 'song.wav': drums(120) });
      const daemon = await daemonOn(
        t,
        jack,
        'play',
        file('song.wav'),
        '--bpm',
        120,
        '--config',
        file('show.toml'),
      );
      const { button, status, shows, view, submit, closed } = await openConsole(t, browser, daemon);
      const { epoch } = await daemon.status();
      await view('Set-up');
      await button('Change the sound').click();
      await submit({ 'Output device': 'system', Music: '3 + 4', LTC: '4' });
      await shows('dialog .fault', /both routed to output 4/);
      await submit({ Click: '7', LTC: '8', 'Input channel': '2' });
      await closed();
      const now = await status((s) => s.audio.running && s.audio.device === 'system');
      assert.deepEqual([now.state, now.epoch], ['playing', epoch]);
      assert.match(await jack.connections(), /system:playback_8\n +PortAudio/);
      await shows('#setup-sound dl', /Outputsystem.*Music3 \+ 4.*channel 2/);
      assert.equal(
        readFileSync(file('show.toml'), 'utf8'),
        '[audio]\ndevice = "system"\n\n[listen]\nchannel = 1\n\n[routes]\nmain = [3, 4]\nclick = [7]\nltc = [8]\n',
      );
    });

    await t.test('learns a MIDI control, which does nothing until it has been saved', async (t) => {
      const file = folderOf({
        'show.toml': '[switches]\n"note 60" = "bpm 50"\n',
        'pedal.toml': '[[output]]\nto = "midi"\nclock = false\n[[output.message]]\non = "cue"\nnote = 60\n',
      });
      const pedal = await daemonOn(t, jack, 'metronome', '--config', file('pedal.toml'));
      await until(async () => (await jack.connections()).includes('Tactus:clock'));
      const daemon = await daemonOn(
        t,
        jack,
        'metronome',
        '--config',
        file('show.toml'),
        '--midi-in',
        'Tactus:clock',
      );
      const { page, button, shows, view, submit, closed } = await openConsole(t, browser, daemon);
      await view('Set-up');
      await button('Learn a control…').click();
      await submit({});
      await shows('dialog .fault', /press the control first/i);
      await until(async () => {
        await pedal.ctl('cue', 'press');
        return (await page.locator('.heard').textContent()) === 'note 60 channel 1';
      });
      await shows('dialog[open]', /It now gives “bpm 50”/);
      await submit({ Command: 'bpm', Arguments: '2000' });
      await shows('dialog .fault', /1000/);
      await submit({ Arguments: '77' });
      await closed();
      assert.equal((await daemon.status()).bpm, 120);
      assert.equal(readFileSync(file('show.toml'), 'utf8'), '[switches]\n"note 60 channel 1" = "bpm 77"\n');
      await until(async () => {
        await pedal.ctl('cue', 'press');
        return (await daemon.status()).bpm === 77;
      });
    });
  });
});
