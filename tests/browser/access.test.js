// Who may drive the daemon from a browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, until } from '../js/support/daemon.js';
import { launch } from './support/browser.js';
import { startDaemon } from './support/console.js';

/** A game maker's own site: an empty page, and the library. Gives its origin. */
async function site(t) {
  const server = createServer(async (request, response) => {
    const script = request.url.endsWith('.js');
    response.setHeader('content-type', script ? 'text/javascript' : 'text/html');
    response.end(script ? await readFile(join(root, 'lib/js/src', request.url)) : '');
  }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('a page from another origin connects only if that is configured', async (t) => {
  const browser = await launch(t);
  const [ours, theirs] = [await site(t), await site(t)];
  const daemon = await startDaemon(t, 'metronome');
  const page = await browser.newPage();
  const opens = async (origin) => {
    await page.goto(origin);
    return page.evaluate(
      (server) =>
        new Promise((resolve) => {
          Object.assign(new WebSocket(`ws://${server}/ws`), {
            onopen: () => resolve(true),
            onerror: () => resolve(false),
          });
        }),
      daemon.server,
    );
  };
  assert.equal(await opens(ours), false);

  await daemon.restart('metronome', '--origin', ours);
  assert.equal(await opens(theirs), false);
  assert.equal(await opens(ours), true);
  await page.evaluate(async (server) => {
    window.client = (await import('/index.js')).Client.connect({ server });
  }, daemon.server);
  await until(() => page.evaluate(async () => (await window.client.send('bpm', [77])).ok));
  assert.equal((await daemon.status()).bpm, 77);
});
