// Which note or mine of its lane a press takes.
import { noSlot } from './scoresheet.js';

/** @import { Scoresheet } from './scoresheet.js' */
/** @import { Rules } from './types.js' */
/** @import { LaneWindows, Windows } from './windows.js' */

/** A press looks no further along its lane, so that a pile of notes cannot make it slow. */
const farthestLook = 256;

/**
 * From the errors of a press against two notes. The candidate is the later note.
 * @type {(rules: Rules, windows: LaneWindows, candidate: number, chosen: number) => boolean}
 */
function prefers(rules, windows, candidate, chosen) {
  switch (rules.pick) {
    case 'nearest':
      return Math.abs(candidate) < Math.abs(chosen);
    case 'nearest-later':
      return Math.abs(candidate) <= Math.abs(chosen);
    case 'earliest':
      return candidate >= 0;
    case 'combo':
      return (
        !rules.grades[windows.pressRank(chosen)]?.keepsCombo &&
        Boolean(rules.grades[windows.pressRank(candidate)]?.keepsCombo)
      );
  }
}

/**
 * @param {{rules: Rules, windows: Windows, sheet: Scoresheet, isJudged(slot: number): boolean}} referee
 * @param {number} lane
 * @param {number} time
 * @returns {{note?: number, mine?: number, unjudged?: number, empty?: boolean}} At most one of them.
 */
export function choose(referee, lane, time) {
  const { rules, windows, sheet } = referee;
  let note = noSlot;
  let noteError = 0;
  let mine = noSlot;
  let mineDistance = Infinity;
  let unjudged = noSlot;
  let unjudgedDistance = Infinity;
  let empty = false;
  const own = windows.lanes[lane];
  const queue = sheet.queues[lane];
  const first = sheet.lanes[lane].firstOpen;
  for (const slot of queue.slice(first, first + farthestLook)) {
    const error = time - sheet.entries[slot].time;
    if (error < -windows.reach) break;
    const judgement = sheet.judgements[slot];
    if (!sheet.isOpen(slot)) continue;
    if (!referee.isJudged(slot)) {
      if (judgement.note.kind === 'mine' || error < -own.take.early || Math.abs(error) >= unjudgedDistance)
        continue;
      unjudged = slot;
      unjudgedDistance = Math.abs(error);
    } else if (judgement.note.kind === 'mine') {
      if (Math.abs(error) > windows.mine || Math.abs(error) >= mineDistance) continue;
      mine = slot;
      mineDistance = Math.abs(error);
    } else if (error < -own.take.early) {
      empty ||= error >= -windows.empty;
    } else if (note === noSlot || (error !== noteError && prefers(rules, own, error, noteError))) {
      note = slot;
      noteError = error;
    }
  }
  // A player who plays along must not spend the first note that counts on the last one that does not.
  if (unjudgedDistance < Math.min(mineDistance, note === noSlot ? Infinity : Math.abs(noteError)))
    return { unjudged };
  if (note !== noSlot && Math.abs(noteError) <= mineDistance) return { note };
  return mine === noSlot ? { empty } : { mine };
}
