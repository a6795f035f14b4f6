// The console on another machine. The file runs itself again in a network namespace of its own, where the
// browser reaches the daemon at an address that is not a loopback one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { run, scratch, until } from '../js/support/daemon.js';
import { launch, open, phone } from './support/browser.js';
import { startDaemon } from './support/console.js';

const address = '192.0.2.1';
const key = 'a+base64/key+of+ours=';

async function runIsolated(t) {
  const setUp = `PATH=$PATH:/usr/sbin; ip link set lo up && ip address add ${address}/32 dev lo && exec "$@"`;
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

async function tryKeys(t) {
  const browser = await launch(t, ['--no-proxy-server']);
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

  await t.test('it takes the key from the address, and says so when the daemon has none', async (t) => {
    const page = await open(t, browser, `${url}#key=${key}`, phone);
    await doublesTo(page, 240);
    await daemon.restart('metronome', '--bind', '0.0.0.0');
    await page.getByText('it has no key set').waitFor();
    assert.ok(await page.getByRole('button', { name: 'Enter key' }).isHidden());
  });
}

test('the console on another machine', process.argv.includes('--isolated') ? tryKeys : runIsolated);
