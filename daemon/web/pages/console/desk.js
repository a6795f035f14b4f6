// What the panels share: the daemon's status, and the way to command it.
import { isTicking } from '/tactus/timeline/timeline.js';

import { command, connect, isConnected } from '../shared/connection.js';
import { post } from '../shared/post.js';
import { ask, isGuarded } from './guard.js';

/** @import { Argument, Frame, Reply, State } from '/tactus/index.js' */

/**
 * @typedef {object} Status The part of `tactus ctl status` that the console shows.
 * @property {State} state
 * @property {'song' | 'metronome' | 'listen' | 'link' | 'position' | 'ltc' | 'mtc' | 'midi'} source
 * @property {string | null} title
 * @property {number} bpm
 * @property {number} speed
 * @property {number | null} length
 * @property {[number, number] | null} loop
 * @property {boolean} may_control
 * @property {number} [lead_ms]
 * @property {number} position
 * @property {boolean} [locked]
 * @property {boolean} [keep_pitch]
 * @property {{device: string | null, missing?: boolean}} [audio]
 * @property {{songs: number, edition: number, cued: boolean, number: number, standby: {number: number, title: string} | null}} [set]
 * @property {'repeating' | 'leaving'} [vamp]
 * @property {{name: string, gain: number}[]} [stems]
 * @property {string} [timecode]
 * @property {number} [phrase_bar]
 * @property {Corrections} [corrections]
 * @property {'ambiguous' | 'doubtful' | 'sure'} [recognised]
 * @property {{songs: number, waiting: number, held_back_cues: number}} [library]
 * @property {boolean} [click]
 * @property {boolean} [hold]
 * @property {number} [confidence]
 * @property {number} [bar_confidence]
 * @property {{peak: number, clipping: boolean}} [input]
 * @property {{name: string, latency_ms: number, muted: boolean}[]} outputs
 * @property {number} clients
 * @property {{file: string, step: string, progress: number} | null} loading
 * @property {{command: string, at: 'beat' | 'bar'}[]} waiting
 * @property {{number: number, age_s: number, text: string}[]} warnings Oldest first.
 */

/**
 * @typedef {Partial<Record<'tempo' | 'octave' | 'phase' | 'bar' | 'phrase', true>> &
 *   {nudge_ms?: number, range?: [number, number], rejected?: number}} Corrections
 */

/** @param {State} state */
export const isHalted = (state) => state === 'paused' || state === 'stopped';
/** @param {Status} status */
export const hasSong = (status) => status.source === 'song' && status.title !== null;
/** Whether another player has the sound, and says where it is. @param {Status} status */
export const isChasing = (status) => ['position', 'ltc', 'mtc', 'midi'].includes(status.source);

/**
 * Whether the frame's tempo and counts mean anything.
 * @param {Frame} frame
 * @param {Status} status
 */
export const hasBeat = (frame, status) =>
  isTicking(frame.state) || hasSong(status) || status.source === 'metronome' || isChasing(status);

export class Desk {
  client = connect();
  frame = this.client.poll();
  /** @type {Status} */
  status = {
    state: 'stopped',
    source: 'song',
    title: null,
    bpm: 0,
    position: 0,
    speed: 1,
    length: null,
    loop: null,
    may_control: true,
    outputs: [],
    clients: 0,
    loading: null,
    waiting: [],
    warnings: [],
  };
  /** @type {((status: Status) => void)[]} */
  #watchers = [];
  /** How many statuses have been asked for, and which of them is on show. */
  #asked = 0;
  #shown = 0;

  get connected() {
    return isConnected(this.client.sync());
  }

  /** @param {(status: Status) => void} watcher Called with each new status. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  async refresh() {
    const asked = ++this.#asked;
    const reply = await this.client.send('status');
    // An answer that was lost and sent again is older than those that overtook it.
    if (!reply.ok || asked < this.#shown) return;
    this.#shown = asked;
    this.status = JSON.parse(reply.text);
    for (const watcher of this.#watchers) watcher(this.status);
  }

  /**
   * Runs `task` again and again, while the daemon answers and somebody can see the page.
   * @param {() => Promise<void>} task
   * @param {() => number} rest The milliseconds between runs.
   */
  async repeat(task, rest) {
    for (;;) {
      const due = this.connected && !document.hidden;
      if (due) await task();
      await new Promise((resolve) => setTimeout(resolve, due ? rest() : 50));
    }
  }

  /**
   * Sends a command, and shows its effect or its refusal.
   * @param {string} verb
   * @param {...Argument} args
   */
  send(verb, ...args) {
    return this.#show(command(this.client, verb, args));
  }

  /**
   * The same, on the next bar line.
   * @param {string} verb
   * @param {...Argument} args
   */
  sendOnBar(verb, ...args) {
    return this.#show(command(this.client, verb, args, { at: 'bar' }));
  }

  /**
   * The answer to a verb that asks, or null.
   * @param {string} verb
   * @param {...Argument} args
   */
  async ask(verb, ...args) {
    const reply = this.status.may_control ? await this.client.send(verb, args) : null;
    return reply?.ok ? JSON.parse(reply.text) : null;
  }

  /** @type {(what: string, details?: object) => Promise<any>} Throws with the cause. */
  post(what, details) {
    return post(this.client, what, details);
  }

  /**
   * The same as `send`, for a verb that marks a moment.
   * @param {'tap' | 'downbeat'} verb
   * @param {number} stamp
   */
  mark(verb, stamp) {
    return this.#show(command(this.client, verb, [], { stamp }));
  }

  /** @param {Promise<Reply>} reply */
  async #show(reply) {
    const { ok } = await reply;
    if (ok) await this.refresh();
    return ok;
  }

  /**
   * Whether to go on with something that would interrupt the music. While that runs, the operator is asked.
   * @param {string} question
   * @param {string} yes
   */
  async confirm(question, yes) {
    // A frame shows that the music has started or halted before the next status does.
    if (isHalted(this.status.state) !== isHalted(this.frame.state)) await this.refresh();
    return isHalted(this.status.state) || !(isGuarded() || this.status.locked) || ask(question, yes);
  }
}
