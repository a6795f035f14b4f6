// Words are read once, here, and from there on only the value travels.
/** @import { At } from '../types.js' */
/** @import { Command } from '../client/command.js' */
/** @import { Value, Verb } from './table.js' */
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { argumentText } from './arguments.js';
import { verbs } from './table.js';

/** @typedef {{verb: string, value: Value, at: At, ticket: number}} Order A command whose words have been read. */

/** @param {Verb} verb */
export const usageOf = ({ name, parameters }) => [name, ...parameters].join(' ');

/** @param {Verb} verb */
const neededArguments = ({ parameters }) => parameters.filter((name) => !name.startsWith('[')).length;

/**
 * Throws an error that names the verb and what it needs.
 * @type {(command: Command, ticket: number) => Order}
 */
export function parseOrder(command, ticket) {
  const { verb: name, arguments: values, at } = command;
  const forms = verbs.filter((verb) => verb.name === name);
  if (forms.length === 0) throw new TactusError(`an offline clock has no command ${inQuotes(name)}`);
  const verb = forms.reduce((found, form) => (neededArguments(form) <= values.length ? form : found));
  if (at !== 'once' && !verb.waits) throw new TactusError(`${name} cannot wait for a ${at}`);
  const most = verb.parameters.length;
  if (values.length > most && !verb.parameters[most - 1]?.endsWith('...]')) {
    const extra = inQuotes(argumentText(values[most]));
    throw new TactusError(`${extra} is one argument too many for ${usageOf(verb)}`);
  }
  return { verb: name, value: verb.read(command), at, ticket };
}

/** @param {Order} order */
export const changesSource = ({ value }) => value.type === 'load' || value.type === 'source';

/**
 * Whether the transport obeys it, so that it does not wait on for another.
 * @param {Order} order
 */
export const isForTransport = (order) =>
  !changesSource(order) && !['cue', 'cancel', 'position'].includes(order.value.type);
