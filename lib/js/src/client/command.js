/** @import { Argument, At, ChartSource } from '../types.js' */
import { checkedArguments } from '../chart/chart.js';
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';

/** @typedef {{verb: string, arguments: Argument[], at: At, chart?: ChartSource}} Command A `load` may bring its chart. */

/** @type {At[]} In the order of their numbers on the wire. */
export const moments = ['once', 'beat', 'bar'];

/** @type {(verb: string, values: readonly Argument[], at: At) => Command} */
export function checkedCommand(verb, values, at) {
  if (typeof verb !== 'string') throw new TactusError(`a verb must be text, not ${inQuotes(verb)}`);
  if (!moments.includes(at)) {
    throw new TactusError(`a command takes effect at 'once', 'beat' or 'bar', not ${inQuotes(at)}`);
  }
  return { verb, arguments: checkedArguments(values), at };
}
