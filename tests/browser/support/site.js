// A game's own site, which uses the library.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';

import { root } from '../../js/support/daemon.js';

/** Serves lib/js, and an empty page at `/` or, with workers forbidden, at `/strict`. */
export async function serveGame(t) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/strict') response.setHeader('Content-Security-Policy', "worker-src 'none'");
    response.setHeader('Content-Type', pathname.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(await readFile(join(root, 'lib/js', pathname)).catch(() => ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Makes the global `client`. */
export const connect = (page, library, options) =>
  page.evaluate(
    async ([url, given]) => {
      globalThis.client = (await import(url)).Client.connect(given);
    },
    [library, options],
  );
export const awaitBpm = (page, bpm) =>
  page.waitForFunction((wanted) => globalThis.client.poll().bpm === wanted, bpm);
