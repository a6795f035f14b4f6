// The rows of the daemon's table of verbs that an offline clock obeys too.
/** @import { Argument, Chart, Meter } from '../types.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { Command } from '../client/command.js' */
/** @import { Loop } from '../timeline/timeline.js' */
import { checkCueSize } from '../chart/chart.js';
import { TactusError } from '../error.js';
import { inQuotes, parseNumber } from '../text.js';
import { checkedMeter } from '../time/segments.js';
import { fromMilliseconds, fromSeconds } from '../time/units.js';
import { argumentText, countArgument, numberArgument, switchArgument, textArgument } from './arguments.js';
import {
  fastest,
  fastestPlayer,
  lastSecond,
  longestCountIn,
  longestLeadIn,
  shortestLoop,
  slowest,
} from './limits.js';

/** @typedef {{start: number | null, countIn: number}} Entrance */
/** @typedef {{type: 'load', file: string, entrance: Entrance, options: Record<string, string>, chart?: Chart}} Load */
/** @typedef {{type: 'cancel', verb: string, number: number, ticket: number}} Cancel With none of the three, all. */

/**
 * What a verb asks for, once its words have been read. Positions are in nanoseconds, and text in the place
 * of one names a section.
 * @typedef {{type: 'pause' | 'stop' | 'reset' | 'tap'}
 *   | {type: 'play', countIn: number}
 *   | {type: 'scale', factor: number}
 *   | {type: 'downbeat', beats: number | null}
 *   | {type: 'nudge', later: number}
 *   | {type: 'source', name: string}
 *   | {type: 'position', report: Report}
 *   | Load
 *   | Cancel
 *   | {type: 'seek', target: number | string, countIn: number}
 *   | {type: 'loopSong', on: boolean}
 *   | {type: 'loopRange', range: Loop | string}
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

/** @param {string} text */
function countIn(text) {
  const bars = numberArgument(
    { verb: 'count-in', arguments: [text] },
    0,
    'a number of bars',
    0,
    longestCountIn,
  );
  if (!Number.isInteger(bars)) throw new TactusError(`count-in needs whole bars, not ${inQuotes(text)}`);
  return bars;
}

/** @type {(command: Command, index: number, verb: string) => number} */
function countInAt({ arguments: values }, index, verb) {
  const option = argumentText(values[index] ?? 'count-in=0');
  if (!/^count[-_]in=/.test(option))
    throw new TactusError(`${verb} takes only count-in=BARS, not ${inQuotes(option)}`);
  return countIn(option.slice(option.indexOf('=') + 1));
}

/**
 * The first argument, if it is a name where a number might stand.
 * @param {Command} command
 */
const nameIn = ({ arguments: [first] }) =>
  typeof first === 'string' && first.trim() !== '' && !Number.isFinite(parseNumber(first)) ? first : null;

/** @type {Verb['read']} */
function readSeek(command) {
  const bars = countInAt(command, 1, 'after its place, seek');
  return {
    type: 'seek',
    target: nameIn(command) ?? position(command, 0, 'a position in seconds'),
    countIn: bars,
  };
}

/** @type {Verb['read']} */
function readLoop(command) {
  const name = nameIn(command);
  if (name !== null && name !== 'on' && name !== 'off') return { type: 'loopRange', range: name };
  return { type: 'loopSong', on: switchArgument(command) };
}

/** @type {Verb['read']} */
function readLoad(command) {
  /** @type {Load} */
  const load = {
    type: 'load',
    file: textArgument(command, 0, 'a file'),
    entrance: { start: null, countIn: 0 },
    options: {},
  };
  for (const option of command.arguments.slice(1).map(argumentText)) {
    const sign = option.indexOf('=');
    if (sign < 0) throw new TactusError(`load takes options like bpm=128, not ${inQuotes(option)}`);
    const [name, value] = [option.slice(0, sign), option.slice(sign + 1)];
    if (name === 'start') {
      load.entrance.start = position(
        { verb: name, arguments: [value], at: 'once' },
        0,
        'a position in seconds',
      );
    } else if (/^count[-_]in$/.test(name)) {
      load.entrance.countIn = countIn(value);
    } else if (/^(chart|difficulty|medium|seed|bpm|first[-_]beat|meter)$/.test(name)) {
      load.options[name] = value;
    } else {
      throw new TactusError(`a song has no option ${inQuotes(name)}`);
    }
  }
  return load;
}

/** @type {Verb['read']} */
function readSource(command) {
  const known = 'song, metronome, listen, link, position, ltc, mtc or midi';
  const name = textArgument(command, 0, known);
  if (!['song', 'metronome', 'listen', 'link', 'position', 'ltc', 'mtc', 'midi'].includes(name))
    throw new TactusError(`source needs ${known}, not ${inQuotes(name)}`);
  return { type: 'source', name };
}

/** @type {Verb['read']} */
function readPosition(command) {
  const at = position(command, 0, 'a position in seconds');
  const speed = command.arguments.length > 1 ? numberArgument(command, 1, 'a speed', 0, fastestPlayer) : null;
  return { type: 'position', report: { position: at, speed } };
}

/** @type {Verb['read']} */
function readCancel(command) {
  /** @type {Cancel} */
  const all = { type: 'cancel', verb: '', number: 0, ticket: 0 };
  if (command.arguments.length === 0) return all;
  const which = argumentText(command.arguments[0]);
  if (command.arguments.length > 1 !== (which === 'ticket'))
    throw new TactusError("cancel takes a verb, a waiting command's number, or 'ticket' and a ticket");
  if (which === 'ticket') return { ...all, ticket: countArgument(command, 1, 'a ticket', 1, 2 ** 32 - 1) };
  if (verbs.some(({ name }) => name === which)) return { ...all, verb: which };
  const number = parseNumber(which);
  if (number >= 1 && number < 2 ** 32 && Number.isInteger(number)) return { ...all, number };
  throw new TactusError(`there is no command ${inQuotes(which)} to cancel`);
}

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

/** @type {Verb[]} */
export const verbs = [
  row('play', ['[count-in=BARS]'], (words) => ({ type: 'play', countIn: countInAt(words, 0, 'play') })),
  row('pause', [], () => ({ type: 'pause' })),
  row('stop', [], () => ({ type: 'stop' })),
  row('reset', [], () => ({ type: 'reset' })),
  row('seek', ['SECONDS|SECTION', '[count-in=BARS]'], readSeek),
  row('loop', ['[on|off|SECTION]'], readLoop),
  row('loop', ['START', 'END'], readLoopRange),
  row('speed', ['FACTOR'], (words) => ({
    type: 'speed',
    factor: numberArgument(words, 0, 'a factor', slowest, fastest),
  })),
  row('load', ['FILE', '[NAME=VALUE...]'], readLoad),
  row('source', ['NAME'], readSource),
  row('position', ['SECONDS', '[SPEED]'], readPosition, { waits: false }),
  row('cue', ['ID', '[ARGUMENT...]'], readCue),
  row('cancel', ['[WHICH]', '[TICKET]'], readCancel, { waits: false }),
  row('bpm', ['N'], (words) => ({ type: 'bpm', bpm: numberArgument(words, 0, 'a tempo', 1, 1000) })),
  row('double', [], () => ({ type: 'scale', factor: 2 })),
  row('halve', [], () => ({ type: 'scale', factor: 0.5 })),
  row('meter', ['3/4'], (words) => ({
    type: 'meter',
    meter: checkedMeter(textArgument(words, 0, 'a metre, like 3/4')),
  })),
  row('tap', [], () => ({ type: 'tap' }), { waits: false }),
  row('downbeat', ['[BEATS]'], (words) => ({
    type: 'downbeat',
    beats: words.arguments.length > 0 ? countArgument(words, 0, 'the beats in a bar', 1, 16) : null,
  })),
  row('nudge', ['MS'], (words) => ({
    type: 'nudge',
    later: fromMilliseconds(numberArgument(words, 0, 'milliseconds', -250, 250)),
  })),
];
