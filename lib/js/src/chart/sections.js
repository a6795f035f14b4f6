// The named ranges of a song, which its cues give it.
/** @import { Chart } from '../types.js' */
/** @import { Loop } from '../timeline/timeline.js' */
import { parseNumber } from '../text.js';
import { fromSeconds, millisecond } from '../time/units.js';

/** @typedef {{name: string, range: Loop}} Section */

const mostSections = 10_000;
/** The music signal for a section. Its second argument may name it. */
const signalId = 'music/section';
const partName =
  /^(intro|verse|pre|prechorus|chorus|refrain|bridge|solo|interlude|breakdown|vamp|tag|coda|outro|ending|part|section)(?![a-z])/i;

/** @param {string} text */
const folded = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/**
 * It ignores the case of ASCII letters.
 * @type {(a: string, b: string) => boolean}
 */
export const sameName = (a, b) => a.length === b.length && folded(a) === folded(b);

/**
 * By their starts: each cue with an end, and each with none that is named like a part of a song. That runs to
 * the next part, or to `songEnd`.
 * @type {(chart: Chart, songEnd: number) => Section[]}
 */
export function sectionsOf({ cues }, songEnd) {
  /** @type {Section[]} */
  const sections = [];
  /** @type {Loop[]} */
  let open = [];
  let unnamed = 0;
  for (const { id, time, end, arguments: values } of cues) {
    const isPart = id === signalId || partName.test(id);
    if (end === null && !isPart) continue;
    if (sections.length === mostSections) break;
    const range = { begin: fromSeconds(time), end: end === null ? songEnd : fromSeconds(end) };
    if (isPart && open.length > 0 && open[0].begin < range.begin) {
      for (const before of open) before.end = range.begin;
      open = [];
    }
    if (end === null) open.push(range);
    const name = id !== signalId ? id : typeof values[1] === 'string' ? values[1] : `Section ${++unnamed}`;
    sections.push({ name, range });
  }
  return sections;
}

/**
 * Of those with that name, the one that `position` is in or comes to next, or else the first. `Chorus 2` is also
 * the second `Chorus`.
 * @type {(sections: Section[], name: string, position: number) => Section | undefined}
 */
export function findSection(sections, name, position) {
  /** @param {string} wanted */
  const named = (wanted) => sections.filter((section) => sameName(section.name, wanted));
  const whole = name.trim();
  const all = named(whole);
  const space = whole.lastIndexOf(' ');
  if (all.length > 0 || space < 0)
    return all.find(({ range }) => range.end >= position - millisecond) ?? all[0];
  return named(whole.slice(0, space))[parseNumber(whole.slice(space)) - 1];
}
