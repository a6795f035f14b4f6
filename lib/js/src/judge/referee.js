// The rules at work: inputs and the passing of play time become marks on a scoresheet.
import { fromSeconds, toSeconds } from '../time/units.js';
import { choose } from './choice.js';
import { countError, countExplosion, countGrade, countHold, maxPoints, withdraw } from './points.js';
import { noSlot, Scoresheet } from './scoresheet.js';
import { Windows } from './windows.js';

/** @import { Route } from './route.js' */
/** @import { JudgedChart, Outcome, Rules } from './types.js' */

/** Windows include their ends, so what happens when one closes happens this much after it. */
const tick = 1;

/** Times are whole nanoseconds, and must not fall between calls, except across `rewind`. */
export class Referee {
  #route;
  /** No hold falls due before this. */
  #nextHold = Infinity;

  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   * @param {Route} route
   */
  constructor(rules, chart, route) {
    this.rules = rules;
    this.windows = new Windows(rules, chart);
    this.sheet = new Scoresheet(chart.lanes, rules.grades.length, maxPoints(rules, chart));
    this.#route = route;
  }

  /** Must follow a turn of the route, which may move the ends of holds. */
  retimeHolds() {
    this.#nextHold = -Infinity;
  }

  /** @param {number} time */
  rewind(time) {
    this.retimeHolds();
    return this.sheet.rewind(time);
  }

  /**
   * Decides what falls due up to `time`: misses, mines and the ends of holds.
   * @param {number} time
   */
  pass(time) {
    const { entries, mines, tally } = this.sheet;
    for (;;) {
      const { time: noteDue, note } = this.#nextToMiss();
      const mineDue = tally.nextMine < mines.length ? entries[mines[tally.nextMine]].time + tick : Infinity;
      const limit = Math.min(time, noteDue, mineDue);

      const lane = this.#nextHold <= limit ? this.#firstHoldDue() : 0;
      if (this.#nextHold <= limit) this.#endHold(lane, this.#nextHold, this.#holdDue(lane).kept);
      else if (mineDue === limit) this.#passMine(mines[tally.nextMine], mineDue);
      else if (noteDue === limit) this.#expire(note, noteDue);
      else return;
    }
  }

  /** @param {number} note */
  #noteDue(note) {
    const { late } = this.windows.lanes[this.#noteAt(note).lane].take;
    return { time: this.sheet.entries[note].time + late + tick, note };
  }

  #nextToMiss() {
    const { entries, lanes, queues, tally } = this.sheet;
    while (tally.nextToExpire < entries.length && !this.sheet.isOpen(tally.nextToExpire)) {
      ++tally.nextToExpire;
    }
    if (tally.nextToExpire === entries.length) return { time: Infinity, note: noSlot };
    let first = this.#noteDue(tally.nextToExpire);
    if (first.time === entries[first.note].time + this.windows.soonestMiss + tick) return first;
    // A later note in a lane with narrower windows may be missed before it.
    lanes.forEach(({ firstOpen }, lane) => {
      const other = firstOpen < queues[lane].length ? this.#noteDue(queues[lane][firstOpen]) : first;
      if (other.time < first.time) first = other;
    });
    return first;
  }

  /**
   * `pass(time)` must come first, as for `release`.
   * @param {number} laneIndex
   * @param {number} time
   */
  press(laneIndex, time) {
    const lane = this.sheet.lanes[laneIndex];
    if (lane.down) this.release(laneIndex, time); // The release was lost, or the replay has none.
    const { note, mine, unjudged, empty } = choose(this, laneIndex, time);
    this.sheet.journal(time, laneIndex);
    lane.down = true;
    lane.since = time;
    if (mine !== undefined) this.#explode(mine, time);
    if (note !== undefined) this.#take(note, time);
    if (unjudged !== undefined) this.#leaveOut(unjudged, time);
    if (empty) ++this.sheet.tally.emptyPresses;
    if (empty && this.windows.lanes[laneIndex].emptyBreaksCombo) this.#breakCombo();
    this.#watchHold(laneIndex);
  }

  /**
   * @param {number} laneIndex
   * @param {number} time
   */
  release(laneIndex, time) {
    const lane = this.sheet.lanes[laneIndex];
    if (!lane.down) return;
    this.sheet.journal(time, laneIndex);
    lane.down = false;
    if (lane.hold === noSlot || this.#noteAt(lane.hold).kind === 'roll') return;
    lane.since = time;
    if (this.rules.holds === 'keep') {
      this.#watchHold(laneIndex);
      return;
    }
    const end = this.#endOf(lane.hold);
    const error = time - end.time;
    // Nobody can time a release to a jump, so a hold that was cut has no release to grade.
    this.#endHold(
      laneIndex,
      time,
      this.windows.lanes[laneIndex].releaseRank(error) < this.windows.missRank,
      end.cut ? null : error,
    );
  }

  /** @param {number} slot */
  #noteAt(slot) {
    return this.sheet.judgements[slot].note;
  }

  /** @param {number} slot */
  #legOf(slot) {
    return this.#route.legs[this.sheet.entries[slot].leg];
  }

  /** @type {(slot: number, time: number) => boolean} */
  #isInterrupted(slot, time) {
    return this.#route.isInterrupted(this.sheet.entries[slot].leg, time);
  }

  /**
   * False for an open note that is in a count-in, or that keeps its result from before a rewind.
   * @param {number} slot
   */
  isJudged(slot) {
    const { countsFrom, passTurn } = this.#legOf(slot);
    return (
      fromSeconds(this.#noteAt(slot).time) >= countsFrom &&
      (passTurn !== 'seek-keep' || this.sheet.standingOf(slot).slot === noSlot)
    );
  }

  /**
   * Makes an open slot the one that counts for its note, and journals it. If a later pass has already judged
   * the note, as in a loop that is shorter than the windows, it leaves the slot out and returns false.
   * @type {(slot: number, time: number) => boolean}
   */
  #claim(slot, time) {
    const { sheet } = this;
    const { lane } = this.#noteAt(slot);
    const old = sheet.standingOf(slot).slot;
    const replaces = old !== noSlot && this.#legOf(Math.max(old, slot)).passTurn !== 'jump';
    if (replaces && old > slot) {
      this.#leaveOut(slot, time);
      return false;
    }
    if (replaces && old === sheet.lanes[lane].hold) this.#endHold(lane, time, true);
    sheet.journal(time, lane, slot);
    if (replaces) withdraw(sheet.tally, this.rules, this.windows, sheet.judgements[old]);
    if (old < slot) sheet.markStanding(slot, { slot });
    return true;
  }

  /** @type {(slot: number, time: number) => void} */
  #leaveOut(slot, time) {
    const { lane } = this.#noteAt(slot);
    this.sheet.journal(time, lane, slot);
    this.sheet.entries[slot].leftOut = true;
    this.#closeUp(lane);
  }

  /** @type {(slot: number, time: number) => void} */
  #take(slot, time) {
    const { sheet, windows } = this;
    const note = this.#noteAt(slot);
    const lane = sheet.lanes[note.lane];
    if (this.rules.pick === 'earliest') {
      const queue = sheet.queues[note.lane];
      while (queue[lane.firstOpen] !== slot) this.#expire(queue[lane.firstOpen], time);
    }
    const error = time - sheet.entries[slot].time;
    const rank = windows.lanes[note.lane].pressRank(error);
    const graded = rank < windows.missRank;
    const holdsOn = graded && note.end !== null;
    if (holdsOn && lane.hold !== noSlot) this.#endHold(note.lane, time, true);

    if (!this.#claim(slot, time)) return;
    sheet.mark(slot, { error: toSeconds(error) });
    if (graded) countError(sheet.tally, error, 1);
    if (!holdsOn || this.rules.holds === 'keep') this.#award(slot, rank);
    if (holdsOn) {
      sheet.mark(slot, { grade: this.rules.grades[rank].name });
      lane.hold = slot;
      this.#decide(slot, 'holding');
    } else {
      this.#decide(slot, graded ? 'hit' : 'miss');
    }
  }

  /** @type {(slot: number, time: number) => void} */
  #expire(slot, time) {
    const mayGoBy = this.#legOf(slot).passTurn === 'move' && this.sheet.standingOf(slot).slot !== noSlot;
    if (mayGoBy || !this.isJudged(slot) || this.#isInterrupted(slot, time)) {
      this.#leaveOut(slot, time);
      return;
    }
    if (!this.#claim(slot, time)) return;
    const { kind } = this.#noteAt(slot);
    if (kind !== 'mine') this.#award(slot, this.windows.missRank);
    this.#decide(slot, kind === 'mine' ? 'avoided' : 'miss');
  }

  /** @type {(slot: number, time: number) => void} */
  #explode(slot, time) {
    if (!this.#claim(slot, time)) return;
    countExplosion(this.sheet.tally, this.rules, 1);
    this.#decide(slot, 'exploded');
  }

  /** @type {(slot: number, time: number) => void} */
  #passMine(slot, time) {
    const note = this.#noteAt(slot);
    this.sheet.journal(time, note.lane);
    ++this.sheet.tally.nextMine;
    if (!this.sheet.lanes[note.lane].down || !this.sheet.isOpen(slot)) return;
    if (this.isJudged(slot) && !this.#isInterrupted(slot, time)) this.#explode(slot, time);
  }

  /** @param {number} slot */
  #endOf(slot) {
    return this.#route.endOf(this.sheet.entries[slot].leg, fromSeconds(this.#noteAt(slot).end ?? 0));
  }

  /** @param {number} laneIndex */
  #holdDue(laneIndex) {
    const lane = this.sheet.lanes[laneIndex];
    if (lane.hold === noSlot) return { time: Infinity, kept: false };
    const end = this.#endOf(lane.hold);
    const isRoll = this.#noteAt(lane.hold).kind === 'roll';
    if (isRoll || !lane.down) {
      const lastChance = lane.since + (isRoll ? this.windows.rollGap : this.windows.letGo);
      if (lastChance < end.time) return { time: lastChance + tick, kept: false };
    } else if (this.rules.holds === 'release' && !end.cut) {
      const { letUp } = this.windows.lanes[laneIndex];
      const time = Math.max(end.time + letUp.late, lane.since) + tick;
      return { time, kept: this.#isInterrupted(lane.hold, time) };
    }
    return { time: Math.max(end.time, lane.since) + tick, kept: true };
  }

  #firstHoldDue() {
    let first = 0;
    this.#nextHold = Infinity;
    for (let lane = 0; lane < this.sheet.lanes.length; ++lane) {
      const due = this.#holdDue(lane).time;
      if (due < this.#nextHold) first = lane;
      this.#nextHold = Math.min(this.#nextHold, due);
    }
    return first;
  }

  /** @param {number} lane */
  #watchHold(lane) {
    this.#nextHold = Math.min(this.#nextHold, this.#holdDue(lane).time);
  }

  /** @type {(lane: number, time: number, kept: boolean, releaseError?: number | null) => void} */
  #endHold(lane, time, kept, releaseError = null) {
    const { sheet, windows } = this;
    const slot = sheet.lanes[lane].hold;
    sheet.journal(time, lane, slot);
    sheet.lanes[lane].hold = noSlot;
    countHold(sheet.tally, this.rules, kept, 1);
    if (this.rules.holds === 'keep') {
      sheet.mark(slot, { outcome: kept ? 'hit' : 'dropped' });
    } else if (kept) {
      const own = windows.lanes[lane];
      const headRank = own.pressRank(fromSeconds(sheet.judgements[slot].error ?? 0));
      sheet.mark(slot, {
        outcome: 'hit',
        releaseError: releaseError === null ? null : toSeconds(releaseError),
      });
      this.#award(slot, Math.max(headRank, releaseError === null ? 0 : own.releaseRank(releaseError)));
    } else {
      sheet.mark(slot, { outcome: this.rules.gradesDrops ? 'dropped' : 'miss' });
      this.#award(slot, windows.missRank - (this.rules.gradesDrops ? 1 : 0));
    }
  }

  /**
   * Takes a pending note out of its lane's queue.
   * @type {(slot: number, outcome: Outcome) => void}
   */
  #decide(slot, outcome) {
    const { sheet } = this;
    const note = this.#noteAt(slot);
    sheet.mark(slot, { outcome });
    if (outcome === 'miss' && note.end !== null) sheet.tally.mostPoints += this.rules.heldScore;
    this.#closeUp(note.lane);
  }

  /** @param {number} laneIndex */
  #closeUp(laneIndex) {
    const queue = this.sheet.queues[laneIndex];
    const lane = this.sheet.lanes[laneIndex];
    while (lane.firstOpen < queue.length && !this.sheet.isOpen(queue[lane.firstOpen])) ++lane.firstOpen;
  }

  /** @type {(slot: number, rank: number) => void} */
  #award(slot, rank) {
    const { sheet } = this;
    const { tally } = sheet;
    const grade = this.rules.grades.at(rank);
    sheet.mark(slot, { grade: grade?.name ?? 'miss' });
    countGrade(tally, this.rules, rank, 1);
    if (!grade?.keepsCombo) {
      this.#breakCombo();
      return;
    }
    // A note is in one combo once, however often it comes round.
    if (sheet.standingOf(slot).streak !== tally.streak || this.#legOf(slot).passTurn === 'jump')
      ++tally.combo;
    sheet.markStanding(slot, { streak: tally.streak });
    tally.maxCombo = Math.max(tally.maxCombo, tally.combo);
  }

  #breakCombo() {
    this.sheet.tally.combo = 0;
    ++this.sheet.tally.streak;
  }
}
