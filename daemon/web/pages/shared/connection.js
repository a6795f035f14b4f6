// A page's connection to the daemon that served it.
import { Client } from '/tactus/index.js';

import { setAttribute, setText } from './dom.js';
import { askForKey, takeKey } from './key.js';
import { clearRefusal, notify } from './notice.js';

/** @import { Argument, At, Reply, Sync } from '/tactus/index.js' */

const key = takeKey();

export function connect() {
  return Client.connect({ key });
}

/** @param {Reply} reply */
export function needsKey(reply) {
  return !reply.ok && reply.text.startsWith('the key is missing');
}

/** The causes of a load that somebody's later command has ended, which is no fault. */
const withdrawn = /^(a later load took|a stop came before|the load was cancelled)/;

/**
 * Like `client.send`, but it shows a refusal, and asks for the key if that is the cause.
 * @param {Client} client
 * @param {string} verb
 * @param {Argument[]} [args]
 * @param {{at?: At, stamp?: number}} [when]
 * @returns {Promise<Reply>}
 */
export async function command(client, verb, args = [], { at = 'once', stamp } = {}) {
  const reply = await client.send(verb, args, at, stamp);
  if (reply.ok) clearRefusal();
  if (needsKey(reply)) askForKey();
  if (!reply.ok) notify(reply.text, withdrawn.test(reply.text) ? 'news' : 'refusal');
  return reply;
}

/** @param {Sync} sync */
export function isConnected(sync) {
  return sync.lock === 'locked' || sync.lock === 'syncing';
}

/**
 * Fills an element of the class `badge`. Cheap enough for every frame.
 * @param {Element} badge
 * @param {Sync} sync
 */
export function showSync(badge, sync) {
  const locked = `In sync ±${Math.max(sync.uncertainty * 1000, 0.1).toFixed(1)} ms`;
  const words = { connecting: 'Connecting…', syncing: 'Syncing…', locked, holding: 'Reconnecting…' };
  setAttribute(badge, 'data-lock', sync.lock);
  setText(badge, words[sync.lock]);
}
