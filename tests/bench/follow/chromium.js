// The game in Chromium that follow.cpp measures: node chromium.js song|practice FILE SECONDS
import { launch, timeOrigin } from '../../browser/support/browser.js';
import { serveGame } from '../../browser/support/site.js';

const [plan, file, seconds] = process.argv.slice(2);

/** Runs in the page. */
async function play([practises, length]) {
  const { Client } = await import('/src/index.js');
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time * 1000));
  const context = new AudioContext({ sampleRate: 48_000 });
  const buffer = await context.decodeAudioData(await (await fetch('/song.wav')).arrayBuffer());
  const client = Client.offline({ chart: { length: buffer.duration }, paused: true });
  if (practises) client.send('loop', [32, 36]);

  const starts = [];
  function start(from) {
    const source = new AudioBufferSourceNode(context, {
      buffer,
      loop: practises,
      loopStart: 32,
      loopEnd: 36,
    });
    const when = Math.round((context.currentTime + 0.05) * 48_000) / 48_000;
    starts.at(-1)?.source.stop(when);
    source.connect(context.destination);
    source.start(when, from);
    starts.push({ source, when, from });
  }
  function reportAt(time) {
    const latest = starts.findLast(({ when }) => when <= time);
    if (!latest) return { position: 0, speed: 0 };
    const run = latest.from + time - latest.when;
    return { position: practises && run >= 36 ? 32 + (run % 4) : run, speed: 1 };
  }

  const frames = [];
  function draw() {
    client.followAudio(context, reportAt);
    const { time, position, input, events } = client.poll();
    const count = (type) => events.filter((event) => event.type === type).length;
    frames.push([
      time,
      position,
      input.position,
      count('beat'),
      count('jump'),
      reportAt(context.currentTime).position,
    ]);
    requestAnimationFrame(draw);
  }
  draw();
  await sleep(1);
  start(0);
  await globalThis.begun();
  if (practises) {
    sleep(12.3).then(() => start(20.25));
    sleep(19.2).then(() => context.suspend());
    sleep(21.2).then(() => context.resume());
    sleep(45).then(() => start(10.1));
  }
  await sleep(length + 1.3);
  return frames;
}

const endings = [];
const t = { after: (ending) => endings.push(ending) };
try {
  const browser = await launch(t, ['--autoplay-policy=no-user-gesture-required'], { audible: true });
  const page = await browser.newPage();
  await page.route('**/song.wav', (route) => route.fulfill({ path: file }));
  await page.goto(await serveGame(t));
  await page.exposeFunction('begun', async () => {
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    console.log(`feeder ${processInfo.find(({ type }) => type.includes('audio')).id}`);
  });
  const frames = await page.evaluate(play, [plan === 'practice', Number(seconds)]);
  const origin = await timeOrigin(page);
  for (const [time, ...rest] of frames) console.log([(origin + time) / 1000, ...rest].join(' '));
} finally {
  for (const ending of endings) await ending();
}
