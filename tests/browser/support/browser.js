// Real headless Chromium, for tests and benchmarks. `TACTUS_CHROMIUM` names one that is not on the PATH.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { chromium } from 'playwright-core';

import { patience } from '../../js/support/daemon.js';

export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

function findChromium() {
  const names = process.env.TACTUS_CHROMIUM ? [process.env.TACTUS_CHROMIUM] : ['chromium', 'google-chrome'];
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!found) throw new Error(`there is no ${names.join(' or ')}: install Chromium, or set TACTUS_CHROMIUM`);
  return found;
}

/** Gives Playwright's `Browser`, which closes when the test `t` ends, if one is given. */
export async function launch(t, args = []) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--mute-audio', ...args],
    timeout: 3 * patience,
  });
  t?.after(() => browser.close());
  return browser;
}

/** Whether an error in Chromium's log is no fault of the page. */
function isExpected(text, source) {
  // It logs each attempt to reach a daemon that is away, and that it isolates only a local or secure page.
  if (text.startsWith('WebSocket connection to')) return true;
  if (text.startsWith('The Cross-Origin-Opener-Policy header has been ignored')) return true;
  // It asks for the tab's icon when it likes, even while the daemon is away. A missing icon is still a fault.
  return source.endsWith('/icon.svg') && text.startsWith('Failed to load resource: net::ERR_');
}

/**
 * Gives a `Page` with storage of its own, yet to be sent anywhere, and a growing list of its `faults`:
 * errors, missing files, breaches of its security policy and requests to any host but that of `url`.
 */
export async function watchedPage(browser, url, device = desktop) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(patience);
  const faults = [];
  const checkHost = (address) => {
    const { host, protocol } = new URL(address);
    if (['data:', 'blob:'].includes(protocol) || host === new URL(url).host) return;
    faults.push(`a request to ${address}`);
  };
  page.on('request', (request) => checkHost(request.url()));
  page.on('websocket', (socket) => checkHost(socket.url()));
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    const [text, source] = [message.text(), message.location().url];
    if (message.type() === 'error' && !isExpected(text, source)) faults.push(`${text} (${source})`);
  });
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`${event.violatedDirective} is broken`),
    );
  });
  return { page, faults };
}

/**
 * Opens `url` until the test `t` ends, which any fault of the page then fails. A hook that fails skips the
 * later ones, so start daemons first. `prepare(page)` runs before the page loads.
 */
export async function open(t, browser, url, device = desktop, prepare = () => {}) {
  const { page, faults } = await watchedPage(browser, url, device);
  t.after(async () => {
    if (browser.isConnected()) await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(url);
  return page;
}
