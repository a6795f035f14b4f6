// Real headless browsers, for tests and benchmarks. `TACTUS_CHROMIUM` and `TACTUS_FIREFOX` name ones that are
// not on the PATH. `launch` starts Chromium, or Firefox if `TACTUS_BROWSER` is `firefox`.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { chromium, firefox } from 'playwright-core';

import { patience, scratch, until } from '../../js/support/daemon.js';

export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

function findProgram(variable, usualNames) {
  const names = process.env[variable] ? [process.env[variable]] : usualNames;
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!found) throw new Error(`there is no ${names.join(' or ')}: install it, or set ${variable}`);
  return found;
}

export const chromiumProgram = () => findProgram('TACTUS_CHROMIUM', ['chromium', 'google-chrome']);

const firefoxDownloads = scratch().folder;

const launchers = {
  chromium: (args, timeout, audible) =>
    chromium.launch({
      executablePath: chromiumProgram(),
      args: ['--disable-gpu', '--disable-quic', ...(audible ? [] : ['--mute-audio']), ...args],
      ignoreDefaultArgs: audible ? ['--mute-audio'] : [],
      timeout,
    }),
  firefox: (args, timeout) =>
    firefox.launch({
      // This channel speaks WebDriver BiDi to a stock Firefox. The default needs Playwright's patched one.
      channel: 'moz-firefox',
      executablePath: findProgram('TACTUS_FIREFOX', ['firefox-esr', 'firefox']),
      // It looks up no name, and aborts rather than connect beyond loopback.
      firefoxUserPrefs: { 'network.dns.disabled': true, 'media.volume_scale': '0.0' },
      env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
      downloadsPath: firefoxDownloads,
      args,
      timeout,
    }),
};

/** The browsers and pages that a test has begun to close. */
const closing = new WeakSet();

/** Closes a browser or a page. */
export function close(target) {
  closing.add(target);
  return target.close();
}

/** Gives Playwright's `Browser`, which closes when the test `t` ends, if one is given. */
export async function launch(t, args = [], { audible = false } = {}) {
  const browser = await launchers[process.env.TACTUS_BROWSER ?? 'chromium'](args, 3 * patience, audible);
  t?.after(() => close(browser));
  return browser;
}

export const isChromium = (page) => page.context().browser().browserType().name() === 'chromium';

/** Clicks on what makes the page save a file, and gives that file's path. */
export async function download(page, button) {
  const { folder } = scratch();
  if (isChromium(page)) {
    const [file] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
    const path = join(folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }
  // Playwright tells of no download from a link in Firefox, which keeps the file empty until it is whole.
  await page.click(button);
  const isWhole = (name) => !name.endsWith('.part') && statSync(join(firefoxDownloads, name)).size > 0;
  const name = await until(() => readdirSync(firefoxDownloads).find(isWhole), 'the download');
  renameSync(join(firefoxDownloads, name), join(folder, name));
  return join(folder, name);
}

/** Whether an error in Chromium's log is no fault of the page. */
function isExpected(text, source) {
  // It logs each attempt to reach a daemon that is away, and that it isolates only a local or secure page.
  if (text.startsWith('WebSocket connection to')) return true;
  if (text.startsWith('The Cross-Origin-Opener-Policy header has been ignored')) return true;
  // It asks for the tab's icon when it likes, and a post may be on its way as the daemon ends. A missing icon is
  // still a fault.
  return /\/icon\.svg$|\/post\//.test(source) && text.startsWith('Failed to load resource: net::ERR_');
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
  page.on('pageerror', (error) => {
    // Firefox says this of the socket of a page that is being closed.
    const isClosing = closing.has(page) || closing.has(browser);
    if (!isClosing || !/^The connection to ws:\S+ was interrupted/.test(error.message))
      faults.push(error.stack ?? error.message);
  });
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
    if (browser.isConnected()) await close(page);
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(url);
  return page;
}

const monotonicMs = () => Number(process.hrtime.bigint()) / 1e6;

/** Of a page in Chromium, in ms of this machine's monotonic clock. */
export async function timeOrigin(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const { metrics } = await session.send('Performance.getMetrics');
  const origin = metrics.find(({ name }) => name === 'NavigationStart').value * 1000;
  const resolutionMs = 0.1;
  for (let i = 0; i < 20; ++i) {
    const before = monotonicMs();
    const { result } = await session.send('Runtime.evaluate', { expression: 'performance.now()' });
    const read = origin + result.value;
    if (read < before - resolutionMs || read > monotonicMs() + resolutionMs) {
      throw new Error("Chromium's time origin is not on this machine's monotonic clock");
    }
  }
  return origin;
}
