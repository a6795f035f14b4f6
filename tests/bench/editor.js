// How smooth the cue editor is on two hours with 10,000 cues: node tests/bench/editor.js TACTUS SECONDS
//
// Each kind of work goes on for that long, by real mouse events, while the page notes the time of each frame.
// It prints one line of JSON with the rate and the spacing of the frames for each.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [path, seconds] = [process.argv[2], Number(process.argv[3])];
if (!path || !(seconds > 0)) {
  console.error('usage: node tests/bench/editor.js TACTUS SECONDS');
  process.exit(1);
}
process.env.TACTUS_PROGRAM = resolve(path);
const { launch } = await import('../browser/support/browser.js');
const { chart, drums, silentFile } = await import('../browser/support/console.js');
const { openEditor } = await import('../browser/support/editor.js');

function writeSong() {
  const audio = silentFile('song.wav', 7200);
  const [bytes, header] = [readFileSync(audio), 44];
  writeFileSync(audio, bytes.fill(drums(0.5).subarray(header), header));
  const file = resolve(audio, '../song.json');
  const cues = Array.from({ length: 10_000 }, (_, i) => ({
    time: (i * 7) / 10,
    ...(i % 5 ? {} : { end: i * 0.7 + 2 }),
    id: `cue ${i}`,
  }));
  writeFileSync(file, chart({ audio: 'song.wav', notes: [], cues }));
  return file;
}

/** Runs in the page. */
function recordFrames() {
  window.times = [];
  const note = (time) => {
    window.times.push(time);
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}

/** Calls `step` with a count, again and again. */
async function framesDuring(page, step) {
  await page.evaluate(() => (window.times = []));
  const end = performance.now() + seconds * 1000;
  for (let count = 0; performance.now() < end; ++count) await Promise.all([step(count), sleep(16)]);
  const times = await page.evaluate(() => window.times);
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  gaps.sort((a, b) => a - b);
  return {
    fps: (1000 * gaps.length) / (times.at(-1) - times[0]),
    p99_ms: gaps[Math.ceil(0.99 * gaps.length) - 1],
  };
}

async function measure({ page, ask, button, click, pointAt, shows }) {
  const results = {};
  const showBars = () => ask(({ view }) => view.show(3500, 20));
  async function whileDragging(time, part) {
    await showBars();
    const [x, y] = await pointAt(time, part);
    await page.mouse.move(x, y);
    await page.mouse.down();
    const frames = await framesDuring(page, (count) => page.mouse.move(x + 20 + (count % 40) * 5, y));
    await page.mouse.up();
    await shows('#edit-file', /changes not saved/);
    await button('Undo').click();
    await shows('#edit-file', /· saved/);
    return frames;
  }
  await page.evaluate(recordFrames);
  await showBars();
  await page.mouse.move(...(await pointAt(3510, 'waves')));
  results.scrolling = await framesDuring(page, () => page.mouse.wheel(100, 0));
  results.zooming = await framesDuring(page, (count) => page.mouse.wheel(0, count % 80 < 40 ? 100 : -100));
  results.dragging = await whileDragging(3507.7, 'cues');
  await button('Move grid').click();
  results.grid = await whileDragging(3510, 'waves');
  await button('Scroll').click();
  await click(3516, 'waves');
  results.playing = await framesDuring(page, () => {});
  return results;
}

const cleanUps = [];
const context = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const editor = await openEditor(context, await launch(context), ['play', writeSong(), '--paused']);
  console.log(JSON.stringify({ name: 'editor', ...(await measure(editor)) }));
} catch (error) {
  console.error(`editor benchmark: ${error.message.split('\n')[0]}`);
  process.exitCode = 1;
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
