// The library in a game's own page, in real Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createConnection, createServer as createProxy } from 'node:net';
import { test } from 'node:test';

import { close, launch, watchedPage } from './support/browser.js';
import { Band, Player } from './support/player.js';
import { awaitBpm, connect, serveGame } from './support/site.js';
import { Daemon, scratch, until } from '../js/support/daemon.js';

test('in a browser', async (t) => {
  const site = await serveGame(t);
  const notes = Array.from({ length: 3000 }, (_, i) => ({ time: i / 10, lane: 1 }));
  const tempo = { bpms: [{ quarter: 0, bpm: 100 }] };
  const chart = scratch().write('chart.json', JSON.stringify({ tempo, notes }));
  const daemon = await Daemon.start('play', chart, '--origin', site);
  t.after(() => daemon.stop());
  const browser = await launch(t);
  const { server } = daemon;
  const library = `${daemon.url}/tactus/index.js`;
  const visit = async (t, path) => {
    const { page } = await watchedPage(browser, site);
    t.after(() => close(page));
    await page.goto(new URL(path, site).href);
    return page;
  };

  await t.test('the example pulses on the beat and judges a hit', async (t) => {
    const band = await Band.start(t, 'play', chart, '--origin', site);
    const page = await visit(t, `/examples/browser/index.html?server=${band.daemon.server}`);
    await page.waitForFunction(
      () => document.querySelector('canvas').getContext('2d').getImageData(0, 456, 1, 1).data[3],
    );
    // The next miss soon replaces a grade, perhaps in the same frame.
    await page.evaluate(() => {
      globalThis.grades = [];
      new MutationObserver((changes) =>
        globalThis.grades.push(...changes.map(({ addedNodes }) => addedNodes[0].data)),
      ).observe(document.querySelector('output'), { childList: true });
    });
    await page.waitForFunction(() => globalThis.grades.includes('miss'));
    const { input } = await band.until((frame) => frame.input.playing);
    const player = await Player.at(page);
    await band.perform(player.stroke('key', 'KeyF', Math.ceil(input.position)));
    await page.waitForFunction(() => globalThis.grades.includes('perfect'));
  });

  await t.test('a page whose timers never fire stays in sync, and close ends its worker', async (t) => {
    const page = await visit(t, '/');
    await page.evaluate(() => (globalThis.setTimeout = () => 0));
    await connect(page, library, { server: daemon.url });
    await until(() => page.evaluate(() => globalThis.client.sync().lock === 'locked'));
    assert.equal(page.workers().length, 1);
    await page.evaluate(() => globalThis.client.close());
    await until(async () => page.workers().length === 0 && (await daemon.status()).clients === 1);
  });

  await t.test('a page that always hears its worker late keeps the same time', async (t) => {
    const page = await visit(t, '/');
    await connect(page, library, { server });
    await page.evaluate(() => {
      globalThis.punctual = globalThis.client;
      globalThis.Worker = class extends Worker {
        #hear;
        constructor(script) {
          super(script);
          this.addEventListener('message', (event) => setTimeout(() => this.#hear?.(event), 200));
        }
        set onmessage(hear) {
          this.#hear = hear;
        }
      };
    });
    await connect(page, library, { server });
    await page.waitForFunction(() => {
      const now = performance.now();
      const [early, late] = [globalThis.punctual, globalThis.client].map((client) => client.poll(now).input);
      const locked = globalThis.client.sync().lock === 'locked';
      return locked && late.playing && Math.abs(early.position - late.position) < 0.02;
    });
  });

  await t.test('a page replaces a connection that has died without closing', async (t) => {
    const sockets = [];
    const proxy = createProxy((near) => {
      const far = createConnection(daemon.port, '127.0.0.1');
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
      near.pipe(far).pipe(near);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    t.after(() => (proxy.close(), sockets.forEach((socket) => socket.destroy())));
    const page = await visit(t, '/');
    const awaitLock = (lock) =>
      page.waitForFunction((wanted) => globalThis.client.sync().lock === wanted, lock);
    await connect(page, library, { server: `127.0.0.1:${proxy.address().port}` });
    await awaitLock('locked');
    for (const socket of sockets) socket.unpipe();
    await awaitLock('holding');
    await awaitLock('locked');
  });

  await t.test('pages follow a daemon that starts again, with a worker or without', async (t) => {
    const pages = [await visit(t, '/strict'), await visit(t, library)];
    await connect(pages[0], library, { server });
    await connect(pages[1], library, {});
    for (const page of pages) await awaitBpm(page, 100);
    assert.deepEqual(
      pages.map((page) => page.workers().length),
      [0, 1],
    );
    await daemon.restart('metronome', '--bpm', 90, '--origin', site);
    for (const page of pages) await awaitBpm(page, 90);
    assert.deepEqual(await pages[0].evaluate(() => globalThis.client.setBpm(150)), { ok: true, text: '' });
    await awaitBpm(pages[1], 150);
  });
});
