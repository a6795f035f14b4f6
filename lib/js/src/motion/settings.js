import { checkOptions, numberIn } from '../checks.js';
import { TactusError } from '../error.js';

/** No setting is larger, so no result overflows and the stiffest water is stable in steps of 1 ms. */
const largestSetting = 1e6;

/**
 * Copies `settings` over the defaults that `helper` holds.
 * @param {object} helper
 * @param {object} settings
 */
export function adopt(helper, settings) {
  checkOptions(settings, Object.keys(helper));
  for (const [name, value] of Object.entries(settings)) {
    if (value !== undefined) Reflect.set(helper, name, value);
  }
}

/**
 * @param {string} name
 * @param {number} value
 */
export function checkRange(name, value, least = -largestSetting, most = largestSetting) {
  numberIn(value, name, least, most);
}

/**
 * @param {string} name
 * @param {number} value
 */
export function checkFinite(name, value) {
  if (!Number.isFinite(value)) throw new TactusError(`${name} must be a finite number`);
}
