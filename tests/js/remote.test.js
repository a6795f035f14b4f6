// To the daemon, a client at any address but loopback is on another machine. This file runs itself again
// in a network namespace of its own, where it can have such an address.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { Client } from '../../lib/js/src/node.js';
import { Daemon, run, scratch, until } from './support/daemon.js';

const address = '192.0.2.1';

async function commandWithKeys() {
  const key = 'a kéy that is longer than one block of the hash, which is sixty-four bytes';
  const daemon = await Daemon.start(
    'metronome',
    '--bind',
    address,
    '--key-file',
    scratch().write('key', key),
  );
  const replies = [];
  for (const options of [{}, { key: 'not the right key' }, { key }]) {
    const client = Client.connect({ server: `${address}:${daemon.port}`, ...options });
    await until(() => client.poll().state === 'playing');
    replies.push(await client.pause());
    if (replies.at(-1).ok) await until(() => client.poll().state === 'paused');
    client.close();
  }
  await daemon.stop();
  return replies;
}

if (process.argv[2] === 'inside') {
  console.log(JSON.stringify(await commandWithKeys()));
} else {
  test('another machine may follow, and needs the key to command', async (t) => {
    const setUp = `PATH=$PATH:/usr/sbin; ip link set lo up && ip address add ${address}/32 dev lo && exec "$@"`;
    const inside = (...command) =>
      run('unshare', ['--map-root-user', '--net', 'sh', '-c', setUp, 'sh', ...command]);
    const trial = await inside('true');
    if (trial.status !== 0 && process.env.CI !== 'true')
      return t.skip(`no network namespace: ${trial.errors}`);

    const { status, output, errors } = await inside(
      process.execPath,
      fileURLToPath(import.meta.url),
      'inside',
    );
    assert.equal(status, 0, errors);
    const refusal = { ok: false, text: 'the key is missing or wrong' };
    assert.deepEqual(JSON.parse(output), [refusal, refusal, { ok: true, text: '' }]);
  });
}
