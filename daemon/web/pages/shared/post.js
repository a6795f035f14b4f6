// Requests that are too large for a command. A command, which is signed, vouches for each by its digest.
import { hmacSha256 } from '/tactus/wire/hmac.js';

import { needsKey } from './connection.js';
import { askForKey } from './key.js';

/** @import { Client } from '/tactus/index.js' */

const utf8 = new TextEncoder();
/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * Gives the answer's JSON, or its bytes. Throws with the cause.
 * @param {Client} client
 * @param {string} what
 * @param {object} [details]
 * @returns {Promise<any>}
 */
export async function post(client, what, details = {}) {
  const nonce = hex(crypto.getRandomValues(new Uint8Array(16)));
  const body = utf8.encode(JSON.stringify({ ...details, do: what, nonce }));
  const digest = hex(hmacSha256(utf8.encode('tactus'), body));
  const reply = await client.send('post', [digest]);
  if (needsKey(reply)) askForKey();
  if (!reply.ok) throw new Error(reply.text);
  const response = await fetch(`/post/${digest}`, { method: 'POST', body }).catch(() => null);
  if (!response) throw new Error('the daemon does not answer');
  if (!response.ok) throw new Error((await response.text()).trim());
  if (response.headers.get('Content-Type') !== 'application/json')
    return new Uint8Array(await response.arrayBuffer());
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}
