// Real programs, for tests and benchmarks. `TACTUS_PROGRAM` names the daemon; the default is build/tactus.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../../', import.meta.url));
export const program = process.env.TACTUS_PROGRAM ?? join(root, 'build/tactus');
/** Longer than anything takes on a busy machine, in ms. Only a failing test waits this long. */
export const patience = Number(process.env.TACTUS_PATIENCE_MS ?? 60_000);

/** Calls `condition`, which may be async, until it gives something truthy, and returns that. */
export async function until(condition, what = String(condition)) {
  const limit = performance.now() + patience;
  for (;;) {
    const result = await condition();
    if (result) return result;
    if (performance.now() > limit) throw new Error(`waited in vain for ${what}`);
    await sleep(5);
  }
}

/** Starts a program. Its `output` and `errors` grow, and `ended` gives its exit status or signal. */
export function start(command, args, options = {}) {
  const child = spawn(command, args.map(String), options);
  const ended = once(child, 'close').then(([status, signal]) => status ?? signal);
  const started = { child, ended, output: '', errors: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (started.output += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (started.errors += text));
  return started;
}

/** Runs a program to its end, and gives `{status, output, errors}`. */
export async function run(command, args, options = {}) {
  const started = start(command, args, options);
  return { status: await started.ended, output: started.output, errors: started.errors };
}

export const tactus = (...args) => run(program, args);

let scratchRoot;
/** A new folder, which is removed when this process ends. `write` gives the file's path. */
export function scratch() {
  if (!scratchRoot) {
    scratchRoot = mkdtempSync(join(tmpdir(), 'tactus-'));
    process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));
  }
  const folder = mkdtempSync(join(scratchRoot, 'test-'));
  const write = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write };
}

/** A running `tactus` on the null device. Stop it when done: `t.after(() => daemon.stop())`. */
export class Daemon {
  port = 0;
  /** For the next start. */
  environment = {};
  device = 'null';
  #args;
  #started;

  /** As in `await Daemon.start('metronome', '--bpm', 150)`. */
  static async start(...args) {
    const daemon = new Daemon();
    await daemon.restart(...args);
    return daemon;
  }

  get server() {
    return `127.0.0.1:${this.port}`;
  }
  get url() {
    return `http://${this.server}`;
  }
  get output() {
    return this.#started.output;
  }

  /** Starts again on the same port, with the same arguments unless others are given. */
  async restart(...args) {
    await this.stop();
    if (args.length > 0) this.#args = args;
    const started = start(
      program,
      [
        ...this.#args,
        ...(this.device ? ['--device', this.device] : []),
        '--port',
        this.port,
        '--exit-with-parent',
        '--no-announce',
      ],
      { env: { ...process.env, ...this.environment } },
    );
    this.#started = started;
    let ended = false;
    const end = () => (ended = true);
    started.ended.then(end, end);
    const ready = await until(() => {
      if (ended) throw new Error(`${program} did not start: ${started.errors}`);
      return /listening on \S+:(\d+)\D/.exec(started.output);
    });
    this.port = Number(ready[1]);
  }

  /** Runs `tactus ctl`, throws if that fails, and gives its output. */
  async ctl(...args) {
    const { status, output, errors } = await tactus('ctl', '--server', this.server, ...args);
    if (status !== 0) throw new Error(`ctl ${args.join(' ')}: ${errors}`);
    return output;
  }

  async status() {
    return JSON.parse(await this.ctl('status'));
  }

  async stop(signal = 'SIGTERM') {
    this.#started?.child.kill(signal);
    await this.#started?.ended;
  }
}
