// What carries datagrams to a daemon. A link may lose any of them, as while it is down.
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';

/**
 * @typedef {object} Listener
 * @property {(datagram: Uint8Array, time: number) => void} receive With the local time of its arrival.
 * @property {() => void} wake May be called at any time, in case timers are throttled.
 *
 * @typedef {object} Link
 * @property {(datagram: Uint8Array) => void} send
 * @property {() => void} reopen
 * @property {() => void} close
 *
 * @typedef {object} Network
 * @property {(server: string | undefined, listener: Listener) => Link} open Calls the listener only later.
 * @property {() => bigint} random 64 unpredictable bits.
 */

export const defaultServer = '127.0.0.1:7440';
const defaultPort = 7440;

/** @param {string} server `HOST`, `HOST:PORT`, `IPV6` or `[IPV6]:PORT`. */
export function parseServer(server) {
  const text = String(server).trim();
  const parts =
    /^\[([\w:.%-]+)\](?::(\d+))?$/.exec(text) ??
    /^([^\s:/@?#[\]\\]+)(?::(\d+))?$/.exec(text) ??
    /^([\da-f]*:[\da-f]*:[\w:.%-]*)$/i.exec(text);
  const port = Number(parts?.[2] ?? defaultPort);
  if (typeof server !== 'string' || !parts || port < 1 || port > 65535) {
    throw new TactusError(`${inQuotes(server)} is not a server, like ${defaultServer}`);
  }
  return { host: parts[1], port };
}
