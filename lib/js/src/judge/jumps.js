// What a jump of the song means to a judge, from its event alone.
import { fromSeconds } from '../time/units.js';

/** @import { Event } from '../types.js' */

/** A player that reports its position in coarse steps is this far on, at most, when a jump is seen. */
const jumpSlack = fromSeconds(0.15);

/** @param {Event} event */
export const isWrap = (event) => event.type === 'jump' && event.pass > 0;

/**
 * The music goes back to the song's start. A count-in that only reaches back there is no retry.
 * @param {Event} event
 */
export function isRetry(event) {
  if (event.type !== 'jump' || isWrap(event)) return false;
  const music = fromSeconds(event.end ?? event.position);
  return music <= jumpSlack && music < fromSeconds(event.from);
}

/**
 * Too short to be meant: the clock was put right, and the player plays on.
 * @param {Event} event
 */
export function isShift(event) {
  if (event.type !== 'jump' || isWrap(event) || typeof event.end === 'number') return false;
  return Math.abs(fromSeconds(event.position) - fromSeconds(event.from)) <= jumpSlack;
}
