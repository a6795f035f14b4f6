// What a verb may ask for. The options that do the same keep to these too.
import { millisecond } from '../time/units.js';

export const slowest = 0.5;
export const fastest = 2;
/** In seconds. */
export const lastSecond = 1e7;
/** In seconds. */
export const longestLeadIn = 3600;
export const shortestLoop = 20 * millisecond;
export const slowestPlayer = 0.1;
export const fastestPlayer = 8;
export const longestCountIn = 64;
