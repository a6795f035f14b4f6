// An offline clock that follows Web Audio in a real browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launch, open } from './support/browser.js';
import { serveGame } from './support/site.js';

test('each cue comes once, through a suspended context', async (t) => {
  const browser = await launch(t, ['--autoplay-policy=no-user-gesture-required']);
  const page = await open(t, browser, await serveGame(t));
  const heard = await page.evaluate(async () => {
    const { Client } = await import('/src/index.js');
    const cues = [0, 0.5, 1, 1.5].map((time) => ({ time, id: String(time) }));
    const client = Client.offline({ chart: { cues, length: 2 }, paused: true });
    const context = new AudioContext();
    const source = new AudioBufferSourceNode(context, { buffer: context.createBuffer(1, 96_000, 48_000) });
    const start = context.currentTime + 0.5;
    source.connect(context.destination);
    source.start(start);
    const words = [];
    while (!words.includes('end')) {
      await new Promise(requestAnimationFrame);
      client.followAudio(context, start);
      for (const { type, name, state } of client.poll().events) {
        if (type === 'cue' || type === 'end') words.push(name || type);
        if (name === '0.5') context.suspend();
        if (type === 'state' && state === 'paused' && words.at(-1) === '0.5') {
          words.push(state);
          context.resume();
        }
      }
    }
    return words;
  });
  assert.deepEqual(heard, ['0', '0.5', 'paused', '1', '1.5', 'end']);
});
