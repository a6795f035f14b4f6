// Commands, live cues and their arguments inside blobs.
/** @import { Argument } from '../types.js' */
/** @import { Command } from '../client/command.js' */
/** @import { LiveCue } from '../timeline/timeline.js' */
import { moments } from '../client/command.js';
import { expect, Reader, Writer } from './bytes.js';

const [integer, decimal, text] = Array.from('ids', (letter) => letter.charCodeAt(0));

/** @type {(from: Reader) => Argument[]} */
export function readArguments(from) {
  return from.list(5, () => {
    const type = from.u8();
    if (type === integer) return from.i32();
    if (type === decimal) return from.f64();
    expect(type === text);
    return from.text();
  });
}

/** @param {Command} command */
export function encodeCommand(command) {
  const out = new Writer().u8(moments.indexOf(command.at)).text(command.verb).u32(command.arguments.length);
  for (const value of command.arguments) {
    if (typeof value === 'string') out.u8(text).text(value);
    else if (value === (value | 0)) out.u8(integer).u32(value);
    else out.u8(decimal).f64(value);
  }
  return out.take();
}

/**
 * An encoded command, with when it was given, the oldest counter that the daemon has not been heard to take,
 * and the ticket by which it can be cancelled.
 * @type {(command: Uint8Array, given: bigint, oldestUntaken: number, ticket: number) => Uint8Array}
 */
export function asSent(command, given, oldestUntaken, ticket) {
  return new Writer().raw(command).u64(given).u32(oldestUntaken).u32(ticket).take();
}

/** @type {(serial: number, bytes: Uint8Array, origin: bigint) => LiveCue} */
export function decodeCue(serial, bytes, origin) {
  const from = new Reader(bytes);
  return { serial, time: Number(from.clockTime() - origin), id: from.text(), arguments: readArguments(from) };
}
