// The console as an operator meets it, before a real daemon.
import { truncateSync } from 'node:fs';

import { Daemon, scratch, until } from '../../js/support/daemon.js';
import { desktop, open } from './browser.js';

/** A native chart of two minutes at 120 BPM, with no audio. */
export const chart = (fields = {}) =>
  JSON.stringify({
    format: 'tactus-chart',
    version: 1,
    title: 'Long song',
    tempo: { first_beat: 0, bpms: [{ quarter: 0, bpm: 120 }] },
    notes: [
      { time: 1, lane: 0 },
      { time: 118, lane: 1 },
    ],
    ...fields,
  });

export const songFile = (fields) => scratch().write('song.json', chart(fields));

const rate = 22050;

/** Of a mono WAV file with so many bytes of 16-bit samples. */
function wavHead(bytes) {
  const head = Buffer.from('RIFF....WAVEfmt ....................data....');
  const fields = { 4: 36 + bytes, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002, 40: bytes };
  for (const [at, value] of Object.entries(fields)) head.writeUInt32LE(value, Number(at));
  return head;
}

/** A WAV file with a drum on each beat at 120 BPM. */
export function drumFile(seconds, height = 0.5) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => {
    const since = (i / rate) % 0.5;
    return 32767 * Math.max(-1, Math.min(1, height * Math.sin(since * 600) * Math.exp(-since * 4)));
  });
  return scratch().write(
    'drum.wav',
    Buffer.concat([wavHead(samples.byteLength), Buffer.from(samples.buffer)]),
  );
}

/** A WAV file with no beat to find. It is sparse, so hours of it take no room. */
export function silentFile(name, seconds) {
  const head = wavHead(2 * rate * seconds);
  const file = scratch().write(name, head);
  truncateSync(file, head.length + 2 * rate * seconds);
  return file;
}

export async function startDaemon(t, ...args) {
  const daemon = await Daemon.start(...args);
  t.after(() => daemon.stop());
  return daemon;
}

/** Starts a daemon, and gives its console once that is ready for use. */
export async function openConsole(t, browser, args, device = desktop) {
  const daemon = await startDaemon(t, ...args);
  const page = await open(t, browser, daemon.url, device);
  const shows = (selector, pattern) =>
    until(async () => {
      const text = await page.locator(selector).textContent();
      return typeof pattern === 'string' ? text === pattern : pattern.test(text);
    }, `${selector} to show ${pattern}`);
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  await page.locator('#sources button:enabled').first().waitFor();
  return {
    daemon,
    page,
    shows,
    button,
    /** Waits until `tactus ctl status` passes `test`, and gives it. */
    status: (test) =>
      until(async () => {
        const status = await daemon.status();
        return test(status) && status;
      }, String(test)),
    /** Says yes to the question that must come. */
    agree: () => page.locator('#yes').click(),
    pressed: (selector, on = true) => page.locator(`${selector}[aria-pressed=${on}]`).waitFor(),
  };
}
