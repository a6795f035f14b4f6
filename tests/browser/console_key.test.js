// The console on another machine. The file runs itself again in a network namespace of its own, with the daemon.
// The browser is in a second one, at the other end of a cable.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { run, scratch, start, until } from '../js/support/daemon.js';
import { chromiumProgram, launch, open, phone } from './support/browser.js';
import { chart, drums, folderOf, startDaemon } from './support/console.js';

const address = '192.0.2.1';
const key = 'a+base64/key+of+ours=';

async function runIsolated(t) {
  const setUp = 'PATH=$PATH:/usr/sbin; ip link set lo up && exec "$@"';
  const isolated = (...command) =>
    run('unshare', ['--user', '--map-root-user', '--net', 'sh', '-c', setUp, 'sh', ...command], {
      env: { ...process.env, NODE_TEST_CONTEXT: undefined },
    });
  const trial = await isolated('true');
  if (trial.status !== 0 && process.env.CI !== 'true') return t.skip(`no network namespace: ${trial.errors}`);
  const { status, output, errors } = await isolated(
    process.execPath,
    fileURLToPath(import.meta.url),
    '--isolated',
  );
  assert.equal(status, 0, output + errors);
}

async function launchElsewhere(t) {
  const holder = start('unshare', ['--net', 'sh', '-c', 'echo ready; exec cat']);
  await until(() => holder.output);
  const there = `nsenter --net --target ${holder.child.pid}`;
  const cable = await run('sh', [
    '-ec',
    `ip link add desk type veth peer name phone netns ${holder.child.pid}
     ip address add ${address}/24 dev desk; ip link set desk addrgenmode none up
     ${there} sh -ec 'ip address add 192.0.2.2/24 dev phone; ip link set phone addrgenmode none up; ip link set lo up'`,
  ]);
  assert.equal(cable.status, 0, cable.errors);
  // Chromium drops its requests whenever the network changes, so the cable gets no IPv6 address later either.
  await until(async () =>
    (await run('sh', ['-c', `${there} ip link show phone`])).output.includes('state UP'),
  );
  process.env.TACTUS_CHROMIUM = scratch().write(
    'chromium',
    `#!/bin/sh\nexec ${there} '${chromiumProgram()}' "$@"\n`,
  );
  await run('chmod', ['+x', process.env.TACTUS_CHROMIUM]);
  const browser = await launch(t, ['--no-proxy-server']);
  holder.child.stdin.end();
  return browser;
}

async function tryKeys(t) {
  const browser = await launchElsewhere(t);
  const keyFile = scratch().write('tactus.key', `${key}\n`);
  const daemon = await startDaemon(t, 'metronome', '--bind', '0.0.0.0', '--key-file', keyFile);
  const url = `http://${address}:${daemon.port}/`;
  const doublesTo = async (page, bpm) => {
    await page.locator('#double').tap();
    await until(async () => (await daemon.status()).bpm === bpm);
    assert.equal(page.url(), url);
  };

  await t.test('it follows without the key, asks for it and remembers it', async (t) => {
    const page = await open(t, browser, url, phone);
    const enter = async (text) => {
      await page.getByRole('button', { name: 'Enter key' }).tap();
      await page.getByLabel('Key', { exact: true }).fill(text);
      await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
    };
    await page.locator('#lights .lit').waitFor();
    await enter('not the right key');
    await page.getByText('View only: the key is missing or wrong.').waitFor();
    assert.ok(await page.locator('#double').isDisabled());
    await enter(key);
    await doublesTo(page, 240);
    await page.reload();
    await doublesTo(page, 480);
  });

  // Link multicasts, so this too needs the namespace.
  await t.test('it makes Link the source, whose tempo is not for the console to set', async (t) => {
    const page = await open(t, browser, `${url}#key=${key}`, phone);
    await page.locator('[value=link]').tap();
    await page.locator('#yes').tap();
    await page.getByText('Link peers set the tempo.').waitFor();
    assert.equal((await daemon.status()).source, 'link');
    assert.ok(await page.locator('#double').isDisabled());
    await daemon.restart('metronome', '--bind', '0.0.0.0', '--key-file', keyFile);
  });

  await t.test('it sees and writes no file without the key, and with it only the show’s', async (t) => {
    const file = folderOf({
      'show.toml': '',
      'songs/a.wav': drums(20),
      'songs/a.json': chart({ audio: 'a.wav' }),
      'songs/set.m3u': 'a.json\n',
    });
    const args = ['--bind', '0.0.0.0', '--key-file', keyFile];
    await daemon.restart(
      'play',
      file('songs/set.m3u'),
      ...args,
      '--config',
      file('show.toml'),
      '--media-folder',
      file('songs'),
    );
    const page = await open(t, browser, url, phone);
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.getByText('View only').waitFor();
    await page.locator('#go', { hasText: '1 · Long song' }).waitFor();
    for (const control of ['#go', '#dock-go', '#lock', '#set-edit', '#pad-add'])
      assert.ok(await page.locator(control).isDisabled(), control);
    const refusals = await page.evaluate(async () => {
      const { desk } = await import('/console/main.js');
      return Promise.all(
        ['setup', 'songs', 'chart', 'save-pad'].map((what) =>
          desk.post(what).catch(({ message }) => message),
        ),
      );
    });
    assert.deepEqual(new Set(refusals), new Set(['the key is missing or wrong']));
    await page.getByLabel('Key', { exact: true }).fill(key);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);

    await page.getByRole('link', { name: 'Cues' }).tap();
    await button('Add cue').tap();
    await button('Save').tap();
    await page.getByText('a.json · saved').waitFor();
    assert.equal(JSON.parse(readFileSync(file('songs/a.json'))).cues.length, 1);
    await page.getByRole('link', { name: 'Set-up' }).tap();
    await page.getByRole('group', { name: 'songs' }).waitFor();
    assert.ok(await button('Add a media folder').isHidden());
    await page.getByText('only on the daemon’s own machine').waitFor();
    await button('Add an output…').tap();
    await page.getByRole('textbox', { name: 'Address' }).fill('127.0.0.1:9');
    await button('Save').tap();
    await page.getByRole('group', { name: 'osc' }).waitFor();
    assert.match(readFileSync(file('show.toml'), 'utf8'), /osc@127\.0\.0\.1:9"/);
    assert.deepEqual(readdirSync(file()), ['show.toml', 'songs']);
    assert.match(await daemon.ctl('clients'), /192\.0\.2\.2/);
    await daemon.restart('metronome', ...args);
  });

  await t.test('it takes the key from the address, and says so when the daemon has none', async (t) => {
    const page = await open(t, browser, `${url}#key=${key}`, phone);
    await doublesTo(page, 240);
    await daemon.restart('metronome', '--bind', '0.0.0.0');
    await page.getByText('it has no key set').waitFor();
    assert.ok(await page.getByRole('button', { name: 'Enter key' }).isHidden());
  });
}

test('the console on another machine', process.argv.includes('--isolated') ? tryKeys : runIsolated);
