// The rows of the daemon's table of verbs that an offline clock obeys too.
/** @import { Argument, Meter } from '../types.js' */
/** @import { Command } from '../client/command.js' */
/** @import { Loop } from '../timeline/timeline.js' */
import { checkCueSize } from '../chart/chart.js';
import { TactusError } from '../error.js';
import { checkedMeter } from '../time/segments.js';
import { fromSeconds } from '../time/units.js';
import { numberArgument, switchArgument, textArgument } from './arguments.js';
import { fastest, lastSecond, longestLeadIn, shortestLoop, slowest } from './limits.js';

/**
 * What a verb asks for, once its words have been read. Positions are in nanoseconds.
 * @typedef {{type: 'play' | 'pause' | 'stop' | 'reset' | 'tap'}
 *   | {type: 'seek', target: number}
 *   | {type: 'loopSong', on: boolean}
 *   | {type: 'loopRange', range: Loop}
 *   | {type: 'speed', factor: number}
 *   | {type: 'bpm', bpm: number}
 *   | {type: 'meter', meter: Meter}
 *   | {type: 'cue', id: string, arguments: Argument[]}} Value
 */

/**
 * One form of a verb. Rows of one name differ in how many arguments they need, and the fewest come first.
 * @typedef {object} Verb
 * @property {string} name
 * @property {string[]} parameters As the help shows them: `[OPTIONAL]`, and `[ANY MORE...]`.
 * @property {boolean} waits It can wait for a beat or a bar. Any other refuses to.
 * @property {(command: Command) => Value} read
 */

/** @type {(command: Command, index: number, what: string) => number} */
const position = (command, index, what) =>
  fromSeconds(numberArgument(command, index, what, -longestLeadIn, lastSecond));

/** @type {Verb['read']} */
function readLoopRange(command) {
  const begin = position(command, 0, 'a start in seconds');
  const end = position(command, 1, 'an end in seconds');
  if (end - begin < shortestLoop) throw new TactusError('a loop must end at least 0.02 s after it starts');
  return { type: 'loopRange', range: { begin, end } };
}

/** @type {Verb['read']} */
function readCue(command) {
  const cue = { id: textArgument(command, 0, 'an id'), arguments: command.arguments.slice(1) };
  checkCueSize(cue.id, cue.arguments);
  return { type: 'cue', ...cue };
}

/** @type {(name: string, parameters: string[], read: Verb['read'], traits?: {waits: boolean}) => Verb} */
const row = (name, parameters, read, traits) => ({ name, parameters, read, waits: true, ...traits });

export const verbs = [
  row('play', [], () => ({ type: 'play' })),
  row('pause', [], () => ({ type: 'pause' })),
  row('stop', [], () => ({ type: 'stop' })),
  row('reset', [], () => ({ type: 'reset' })),
  row('seek', ['SECONDS'], (words) => ({
    type: 'seek',
    target: position(words, 0, 'a position in seconds'),
  })),
  row('loop', ['[on|off]'], (words) => ({ type: 'loopSong', on: switchArgument(words) })),
  row('loop', ['START', 'END'], readLoopRange),
  row('speed', ['FACTOR'], (words) => ({
    type: 'speed',
    factor: numberArgument(words, 0, 'a factor', slowest, fastest),
  })),
  row('cue', ['ID', '[ARGUMENT...]'], readCue),
  row('bpm', ['N'], (words) => ({ type: 'bpm', bpm: numberArgument(words, 0, 'a tempo', 1, 1000) })),
  row('meter', ['3/4'], (words) => ({
    type: 'meter',
    meter: checkedMeter(textArgument(words, 0, 'a metre, like 3/4')),
  })),
  row('tap', [], () => ({ type: 'tap' }), { waits: false }),
];
