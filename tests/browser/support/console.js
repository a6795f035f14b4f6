// The console as an operator meets it, before a real daemon.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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

/** Two difficulties at 120 BPM, with no audio. The easy one has its first note at 0 s. */
export const simfile = `#TITLE:Dance;#BPMS:0=120;
#NOTES:dance-single::Easy:1::${'1000\n,'.repeat(30)}1000\n;
#NOTES:dance-single::Hard:9::${'0001\n0010\n,'.repeat(30)}0001\n;`;

const rate = 22050;

/** Of a mono WAV file with so many bytes of 16-bit samples. */
function wavHead(bytes) {
  const head = Buffer.from('RIFF....WAVEfmt ....................data....');
  const fields = { 4: 36 + bytes, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002, 40: bytes };
  for (const [at, value] of Object.entries(fields)) head.writeUInt32LE(value, Number(at));
  return head;
}

/** A WAV file's bytes. `level` gives each sample, from its time. */
export function wav(seconds, level) {
  const samples = Int16Array.from(
    { length: seconds * rate },
    (_, i) => 32767 * Math.max(-1, Math.min(1, level(i / rate))),
  );
  return Buffer.concat([wavHead(samples.byteLength), Buffer.from(samples.buffer)]);
}

/** With a drum on each beat at 120 BPM. */
export const drums = (seconds, height = 0.5) =>
  wav(seconds, (time) => height * Math.sin((time % 0.5) * 600) * Math.exp(-(time % 0.5) * 4));

export const drumFile = (seconds, height) => scratch().write('drum.wav', drums(seconds, height));

/** A new folder with these files, by their paths in it. Gives the whole path of a name. */
export function folderOf(files) {
  const { folder } = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

/** An OSC receiver, with the text of each datagram that it has had. */
export async function receiver(t) {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  t.after(() => socket.close());
  await once(socket, 'listening');
  const heard = [];
  socket.on('message', (bytes) => heard.push(bytes.toString('latin1')));
  const { port } = socket.address();
  /** The ids of the cues, each with its words. */
  const cues = () =>
    heard.filter((text) => text.startsWith('/tactus/cue\0')).map((text) => text.split(/\0+/)[2]);
  return { port, heard, cues, target: `osc@127.0.0.1:${port}` };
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

/** Starts a daemon, unless one is given, and gives its console once that is ready for use. */
export async function openConsole(t, browser, args, device = desktop, prepare = undefined) {
  const daemon = Array.isArray(args) ? await startDaemon(t, ...args) : args;
  const page = await open(t, browser, daemon.url, device, prepare);
  const shows = (selector, pattern) =>
    until(async () => {
      const text = await page.locator(selector).textContent();
      return typeof pattern === 'string' ? text === pattern : pattern.test(text);
    }, `${selector} to show ${pattern}`);
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  await page.locator('#sources button:enabled').first().waitFor();
  const noticed = () =>
    until(() =>
      page.evaluate(async () => {
        const { desk } = await import('/console/main.js');
        if (!(await desk.ask('clients'))) return false;
        await desk.refresh();
        return true;
      }),
    );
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
    /** Types into the field of that label, and presses Enter. */
    async enter(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    },
    /** Starts the daemon again, and waits until the page has taken that in. */
    async restart(...again) {
      await daemon.restart(...again);
      await noticed();
    },
    noticed,
    view: (name) => page.getByRole('link', { name }).click(),
    /** Fills the open form, by its labels, and presses a button of it. */
    async submit(fields, action = 'Save') {
      const dialog = page.locator('dialog[open]').last();
      for (const [label, value] of Object.entries(fields)) {
        const control = dialog
          .locator('label', { has: page.locator(`span:text-is("${label}")`) })
          .locator('input, select');
        await ((await control.evaluate(({ tagName }) => tagName)) === 'SELECT'
          ? control.selectOption(value)
          : control.fill(value));
      }
      await button(action, dialog).click();
    },
    closed: () => page.locator('dialog[open]').first().waitFor({ state: 'hidden' }),
    /** Says yes to the question that must come. */
    agree: () => page.locator('#yes').click(),
    pressed: (selector, on = true) => page.locator(`${selector}[aria-pressed=${on}]`).waitFor(),
  };
}
