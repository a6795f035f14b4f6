// How far a browser's beat times are from a native client's: node tests/bench/browser.js TACTUS SECONDS
//
// A page and `tactus watch --json` follow one metronome, and each says when every beat is due. Half of the
// time goes to a page that only polls, and half to the console as it draws. It prints one line of JSON with
// the size of the difference for the console, and the same for the other page under `idle`.
//
// The page's times are moved to CLOCK_MONOTONIC with no help from Tactus: Chromium's debugger gives the
// page's time origin on that clock, and readings of `performance.now()` between two of this process's own
// clock must bear it out.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [path, seconds] = [process.argv[2], Number(process.argv[3])];
if (!path || !(seconds > 0)) {
  console.error('usage: node tests/bench/browser.js TACTUS SECONDS');
  process.exit(1);
}
process.env.TACTUS_PROGRAM = resolve(path);
const { Daemon, program, start, until } = await import('../js/support/daemon.js');
const { launch, timeOrigin, watchedPage } = await import('../browser/support/browser.js');

/** These two run in the page, and leave its client in `window.client`. */
async function pollIdly() {
  const { Client } = await import('/tactus/index.js');
  window.client = Client.connect();
  setInterval(() => window.client.poll(), 16);
}
async function useConsole() {
  window.client = (await import('/console/main.js')).desk.client;
}

function recordBeats() {
  const poll = window.client.poll.bind(window.client);
  window.beats = [];
  window.client.poll = (now) => {
    const frame = poll(now);
    window.beats.push(...frame.events.filter(({ type }) => type === 'beat'));
    return frame;
  };
}

async function measure(browser, url, begin, watcher) {
  const { page, faults } = await watchedPage(browser, url);
  await page.goto(url);
  await page.evaluate(begin);
  await until(() => page.evaluate(() => window.client.sync().lock === 'locked'), 'the page to be in sync');
  await page.evaluate(recordBeats);
  await sleep(seconds * 500);
  const beats = await page.evaluate(() => window.beats.map(({ index, due }) => ({ index, due })));
  const origin = await timeOrigin(page);
  await page.close();
  // The idle page names no icon, so Chromium guesses at one.
  const fault = faults.find((text) => !text.includes('favicon.ico'));
  if (fault || beats.length === 0) throw new Error(fault ?? 'the page had no beats');

  const native = await until(() => {
    const events = watcher.output
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    const due = new Map(
      events.filter(({ type }) => type === 'beat').map((beat) => [beat.index, beat.due_ns]),
    );
    return due.has(beats.at(-1).index) && due;
  }, 'the native client');
  const gaps = beats.map(({ index, due }) => Math.abs((origin + due) * 1000 - native.get(index) / 1000));
  if (gaps.some(Number.isNaN)) throw new Error('the native client missed a beat');
  gaps.sort((a, b) => a - b);
  const quantile = (share) => Math.round(gaps[Math.ceil(share * gaps.length) - 1]);
  return { beats: gaps.length, median_us: quantile(0.5), p99_us: quantile(0.99), max_us: quantile(1) };
}

let daemon, watcher, browser;
try {
  daemon = await Daemon.start('metronome', '--bpm', 600);
  watcher = start(program, ['watch', '--json', '--fps', 60, '--server', daemon.server]);
  await until(() => watcher.output, 'the native client');
  browser = await launch();
  // Any file of the daemon's makes a page of its origin, and this one draws nothing more.
  const idle = await measure(browser, `${daemon.url}/shared/icon.svg`, pollIdly, watcher);
  const drawing = await measure(browser, `${daemon.url}/`, useConsole, watcher);
  console.log(
    JSON.stringify({ name: 'browser', ...drawing, idle, browser: `Chromium ${parseInt(browser.version())}` }),
  );
} catch (error) {
  console.error(`browser benchmark: ${error.message.split('\n')[0]}`);
  process.exitCode = 1;
} finally {
  watcher?.child.kill();
  await browser?.close();
  await daemon?.stop();
}
