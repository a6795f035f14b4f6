// The player's choices and calibration, kept in this browser.
import { builtInRules } from '/tactus/index.js';

import { notify } from '../shared/notice.js';

/**
 * @typedef {object} Settings
 * @property {'falling' | 'side_scrolling' | 'fan'} layout
 * @property {string} rules
 * @property {string} level Of the notes that are made from a song's audio.
 * @property {number} pace How often a note could cross the field in a second.
 * @property {number} volume Of the hit sounds.
 * @property {number} audio An offset in seconds, as is the next.
 * @property {number} visual
 */

export const levels = ['easy', 'normal', 'hard'];

const item = 'tactus.play';
const version = 1;

/** @returns {Record<string, unknown>} Empty if storage is switched off, damaged or of another version. */
function stored() {
  try {
    const values = JSON.parse(localStorage.getItem(item) ?? '{}');
    return values?.version === version ? values : {};
  } catch {
    return {};
  }
}

/** @type {(value: unknown, low: number, high: number, usual: number) => number} */
const within = (value, low, high, usual) =>
  typeof value === 'number' && value >= low && value <= high ? value : usual;

/**
 * A bad value gives way to the usual one, and leaves the others alone.
 * @param {Record<string, unknown>} values
 * @returns {Settings}
 */
function checked({ layout, rules, level, pace, volume, audio, visual }) {
  return {
    layout: layout === 'side_scrolling' || layout === 'fan' ? layout : 'falling',
    rules: builtInRules().find(({ name }) => name === rules)?.name ?? 'classic',
    level: levels.find((name) => name === level) ?? 'normal',
    pace: within(pace, 0.4, 2.4, 0.8),
    volume: within(volume, 0, 1, 0.5),
    audio: within(audio, -2, 2, 0),
    visual: within(visual, -2, 2, 0),
  };
}

export const settings = checked(stored());

/** @param {Partial<Record<keyof Settings, unknown>>} change */
export function changeSettings(change) {
  Object.assign(settings, checked({ ...settings, ...change }));
  try {
    // Over what is stored now, which another tab may have changed.
    localStorage.setItem(item, JSON.stringify({ ...checked({ ...stored(), ...change }), version }));
  } catch {
    notify('this browser keeps no settings, so they last until the page is closed');
  }
}
