// The package as a user gets it: packed, and installed in an empty folder outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';

import { Daemon, root, run, scratch, start, tactus, until } from './support/daemon.js';

const tools = join(root, 'node_modules');
const { folder, write } = scratch();
const installed = join(folder, 'node_modules/tactus');

async function succeed(command, args, cwd = folder) {
  const PATH = join(tools, '.bin') + delimiter + process.env.PATH;
  const env = {
    ...process.env,
    PATH,
    npm_config_cache: join(folder, 'cache'),
    npm_config_update_notifier: 'false',
  };
  const { status, output, errors } = await run(command, args, { cwd, env });
  assert.equal(status, 0, output + errors);
  return output.trim();
}

const typeCheck = (...args) => succeed('tsc', ['--noEmit', '--strict', ...args]);

test('the package', async (t) => {
  const source = scratch().folder;
  cpSync(join(root, 'lib/js'), source, { recursive: true });
  const tarball = await succeed('npm', ['pack', '--silent'], source);
  write('package.json', '{"type": "module"}');
  await succeed('npm', ['install', '--offline', '--no-audit', join(source, tarball)]);

  await t.test("has its licence, and the daemon's version", async () => {
    assert.equal(
      readFileSync(join(installed, 'LICENSE'), 'utf8'),
      readFileSync(join(root, 'LICENSE'), 'utf8'),
    );
    assert.ok(existsSync(join(installed, 'README.md')));
    const { version } = JSON.parse(readFileSync(join(installed, 'package.json')));
    assert.ok((await tactus('--version')).output.includes(version));
  });

  // The manual shows these, so taking one away is a break.
  await t.test('gives Node and browsers the same few names', async () => {
    const script = write('names.js', "console.log(Object.keys(await import('tactus')).join(' '))");
    const names =
      'Approach BeatJudge Buoyancy Calibrator Client Floater Judge Pulse TactusError TempoMap ' +
      'builtInRules judgeReplay makeChart rulesNamed writeReplay';
    assert.equal(await succeed('node', [script]), names);
    assert.equal(await succeed('node', ['--conditions=browser', script]), names);
  });

  await t.test('runs the Node example, and lets Node end after close', async (t) => {
    const notes = Array.from({ length: 3000 }, (_, i) => ({ time: i / 10, lane: 1 }));
    const daemon = await Daemon.start('play', write('chart.json', JSON.stringify({ notes })));
    t.after(() => daemon.stop());
    cpSync(join(installed, 'examples/node.js'), join(folder, 'game.js'));
    const game = start('node', ['game.js', daemon.server], { cwd: folder });
    t.after(() => game.child.kill());
    await until(() => /###\|.*f/.test(game.output) && game.output.includes(' #|'), 'a pulse and a note');
    // Presses that came faster than the notes would spend each one early, as a miss. A chord comes as one read.
    const pressing = setInterval(() => game.child.stdin.write('df'), 230);
    await until(() => / (?!miss)[a-z]{3,} /.test(game.output), 'a hit').finally(() =>
      clearInterval(pressing),
    );

    const script = `import { Client } from 'tactus';
      const client = Client.connect({ server: '${daemon.server}' });
      console.log((await client.pause()).ok);
      client.close();`;
    assert.equal(await succeed('node', [write('pause.js', script)]), 'true');
  });

  await t.test('has types that accept good TypeScript and refuse bad', async () => {
    const consumer = `import { Client, Judge, Pulse, TempoMap, type Frame, type Judgement } from 'tactus';
      const client = Client.offline({ chart: { tempo: new TempoMap(90, '3/4'), notes: [{ time: 1 }] } });
      const frame: Frame = client.poll();
      export const judged: Judgement[] = new Judge().update(frame);
      export const scale: number = new Pulse({ on: 'bar' }).scale(frame) * frame.tempo.bpmAt(0);
      export const names: Promise<string[]> = client.listDifficulties('song.sm');
      Client.offline({ chart: { level: 7, notes: [{ time: 1, colour: 'don', x: 1, y: 2 }] } });
      // @ts-expect-error
      frame.upcomingCues(1)[0].end.toFixed();
      // @ts-expect-error
      frame.chart.notes;
      // @ts-expect-error
      client.play('later');
      // @ts-expect-error
      Client.connect({ port: 7440 });`;
    await typeCheck('--module', 'nodenext', '--lib', 'es2020', write('consumer.ts', consumer));
  });

  await t.test("has a component that agrees with Cocos Creator's types", async () => {
    cpSync(join(installed, 'examples/cocos/TactusBeat.ts'), join(folder, 'TactusBeat.ts'));
    const asInCocos = [
      '--target',
      'es2015',
      '--moduleResolution',
      'node',
      '--experimentalDecorators',
      '--skipLibCheck',
    ];
    await typeCheck(...asInCocos, join(tools, '@cocos/creator-types/engine.d.ts'), 'TactusBeat.ts');
  });
});
