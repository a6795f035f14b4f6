// What has been decided so far, with a journal so that the latest decisions can be taken back.
import { TactusError } from '../error.js';
import { clamp, toSeconds, whole } from '../time/units.js';

/** @import { Note } from '../types.js' */
/** @import { Judgement, Score } from './types.js' */

/** A slot is a note's place in the order of play. A loop gives one note several. */
export const noSlot = -1;

const maxJudgements = 4_000_000;
const journalSize = 512;

const newLane = () => ({
  /** The notes before this in the lane's queue are no longer pending. */
  firstOpen: 0,
  /** The hold or roll under way. */
  hold: noSlot,
  /** The last press or release; during a roll, the last press. */
  since: 0,
  down: false,
});

/** @param {number} gradeCount */
const newTally = (gradeCount) => ({
  points: 0,
  combo: 0,
  maxCombo: 0,
  /** Replaced and never changed, since the journal shares it. */
  grades: Array.from({ length: gradeCount }, () => 0),
  misses: 0,
  held: 0,
  dropped: 0,
  minesHit: 0,
  emptyPresses: 0,
  early: 0,
  late: 0,
  mostPoints: 0,
  /** The points that the accuracy leaves out. */
  bonus: 0,
  errors: 0,
  errorSum: 0,
  errorSquares: 0,
  /** Goes up each time that the combo breaks. */
  streak: 1,
  nextToExpire: 0,
  nextMine: 0,
});

/** @type {(note: Note, index: number) => Judgement} */
const pending = (note, index) => ({
  note,
  index,
  outcome: 'pending',
  grade: '',
  error: null,
  releaseError: null,
});

/** @typedef {ReturnType<typeof newLane>} Lane */
/** @typedef {ReturnType<typeof newTally>} Tally */
/**
 * The result that counts for one of the chart's notes, and the last streak in which it added to the combo.
 * @typedef {Readonly<{slot: number, streak: number}>} Standing
 */
/** @typedef {{time: number, laneIndex: number, slot: number, lane: Lane, tally: Tally, judgement?: Judgement, standing?: Standing}} Undo */

/** @type {Standing} */
const unjudged = { slot: noSlot, streak: 0 };

export class Scoresheet {
  /** @type {Judgement[]} By slot, as are the entries. */
  judgements = [];
  /** @type {{time: number, leg: number, leftOut?: boolean}[]} One is left out if it is over and was not judged. */
  entries = [];
  /** @type {number[]} */
  mines = [];
  /** @type {Map<number, Standing>} By the index of the note. */
  standings = new Map();
  #maxPoints;
  /** @type {Undo[]} */
  #journal = [];
  /** The time of the last step that left the journal. */
  #forgotten = -Infinity;
  /** @type {Judgement[]} */
  #reported = [];
  /** @type {Set<number>} */
  #touched = new Set();

  /**
   * @param {number} laneCount
   * @param {number} gradeCount
   * @param {number} maxPoints
   */
  constructor(laneCount, gradeCount, maxPoints) {
    this.#maxPoints = maxPoints;
    /** @type {number[][]} By lane. */
    this.queues = Array.from({ length: laneCount }, () => []);
    this.lanes = this.queues.map(newLane);
    this.tally = newTally(gradeCount);
  }

  /**
   * @param {Note} note
   * @param {number} index
   * @param {{time: number, leg: number}} entry
   */
  add(note, index, entry) {
    const slot = this.entries.length;
    if (slot >= maxJudgements) throw new TactusError(`one attempt may pass at most ${maxJudgements} notes`);
    this.judgements.push(pending(note, index));
    this.entries.push(entry);
    this.#reported.push(this.judgements[slot]);
    this.queues[note.lane].push(slot);
    if (note.kind === 'mine') this.mines.push(slot);
  }

  /**
   * Forgets the notes from play time `time` on, which must be pending.
   * @param {number} time
   */
  truncate(time) {
    for (let slot = this.entries.length - 1; slot >= 0 && this.entries[slot].time >= time; --slot) {
      const { note } = this.judgements[slot];
      this.queues[note.lane].pop();
      if (note.kind === 'mine') this.mines.pop();
      for (const list of [this.judgements, this.entries, this.#reported]) list.pop();
      this.#touched.delete(slot);
    }
  }

  /** @param {number} slot */
  isOpen(slot) {
    return this.judgements[slot].outcome === 'pending' && !this.entries[slot].leftOut;
  }

  /** @param {number} slot */
  standingOf(slot) {
    return this.standings.get(this.judgements[slot].index) ?? unjudged;
  }

  /** @type {(slot: number, change: Partial<Standing>) => void} */
  markStanding(slot, change) {
    this.standings.set(this.judgements[slot].index, { ...this.standingOf(slot), ...change });
  }

  /** The judgements that were not left out. */
  listed() {
    return this.judgements.filter((_, slot) => !this.entries[slot].leftOut);
  }

  /**
   * Must come before each change to the tally, a lane or a slot, at play times that never fall.
   * @param {number} time
   * @param {number} laneIndex
   */
  journal(time, laneIndex, slot = noSlot) {
    if (this.#journal.length === journalSize)
      this.#forgotten = /** @type {Undo} */ (this.#journal.shift()).time;
    const judgement = slot === noSlot ? undefined : this.judgements[slot];
    const lane = { ...this.lanes[laneIndex] };
    const standing = judgement && this.standingOf(slot);
    this.#journal.push({ time, laneIndex, slot, lane, tally: { ...this.tally }, judgement, standing });
    if (judgement) this.#touched.add(slot);
  }

  /**
   * @param {number} slot
   * @param {Partial<Judgement>} change
   */
  mark(slot, change) {
    this.judgements[slot] = { ...this.judgements[slot], ...change };
  }

  /**
   * Takes back what was decided after `time`. Returns false if the journal did not reach that far, and
   * everything was taken back.
   * @param {number} time
   */
  rewind(time) {
    if (time < this.#forgotten) {
      this.#clear();
      return false;
    }
    for (let undo; (undo = this.#journal.at(-1)) && undo.time > time; this.#journal.pop()) {
      this.lanes[undo.laneIndex] = undo.lane;
      this.tally = undo.tally;
      if (!undo.judgement) continue;
      this.judgements[undo.slot] = undo.judgement;
      this.standings.set(undo.judgement.index, undo.standing ?? unjudged);
      this.entries[undo.slot].leftOut = false;
      this.#touched.add(undo.slot);
    }
    return true;
  }

  #clear() {
    this.judgements.forEach(({ note, index }, slot) => {
      this.judgements[slot] = pending(note, index);
      this.entries[slot].leftOut = false;
      this.#touched.add(slot);
    });
    this.lanes = this.queues.map(newLane);
    this.tally = newTally(this.tally.grades.length);
    this.standings.clear();
    this.#journal = [];
    this.#forgotten = -Infinity;
  }

  /** The judgements that differ from when they were last reported. */
  report() {
    /** @type {Judgement[]} */
    const changed = [];
    for (const slot of this.#touched) {
      const now = this.judgements[slot];
      const before = this.#reported[slot];
      this.#reported[slot] = now;
      if (now.outcome !== 'pending' && (now.outcome !== before.outcome || now.grade !== before.grade)) {
        changed.push(now);
      }
    }
    this.#touched.clear();
    return changed;
  }

  /** @returns {Score} */
  score() {
    const { tally } = this;
    const mean = tally.errors > 0 ? tally.errorSum / tally.errors : 0;
    const variance = tally.errors > 0 ? Math.max(0, tally.errorSquares / tally.errors - mean * mean) : 0;
    return {
      points: tally.points,
      maxPoints: this.#maxPoints,
      combo: tally.combo,
      maxCombo: tally.maxCombo,
      accuracy: tally.mostPoints > 0 ? clamp((tally.points - tally.bonus) / tally.mostPoints, 0, 1) : 1,
      grades: [...tally.grades],
      misses: tally.misses,
      held: tally.held,
      dropped: tally.dropped,
      minesHit: tally.minesHit,
      emptyPresses: tally.emptyPresses,
      early: tally.early,
      late: tally.late,
      meanError: toSeconds(whole(mean)),
      errorSpread: toSeconds(whole(Math.sqrt(variance))),
    };
  }
}
