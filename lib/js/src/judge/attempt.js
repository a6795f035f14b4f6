// One play of one chart. Keeps the referee's view in the order of play time, however the news arrives: what
// is learnt late rewinds the scoresheet, and the inputs since then are judged again.
import { TactusError } from '../error.js';
import { countWhile } from '../time/search.js';
import { fromSeconds, longestDuration, scaled, toSeconds } from '../time/units.js';
import { Referee } from './referee.js';
import { isSeek, Route, timeOf } from './route.js';
import { noSlot } from './scoresheet.js';

/** @import { Note } from '../types.js' */
/** @import { Place, Turn } from './route.js' */
/** @import { JudgedChart, JumpAction, Outcome, ReplayRow, Rules } from './types.js' */

/** @type {(a: Place, b: Place) => boolean} */
const isAfter = (a, b) => a.time > b.time || (a.time === b.time && a.leg > b.leg);

/** @type {(a: Note, b: Note) => boolean} */
const sameNote = (a, b) => a.time === b.time && a.end === b.end && a.lane === b.lane && a.kind === b.kind;

/** Positions and times are whole nanoseconds. `input`, `reach` and the turns only note things for `settle`. */
export class Attempt {
  #referee;
  /** @type {{place: Place, lane: number, down: boolean}[]} By play time, then leg, then arrival. */
  #inputs = [];
  #judgedInputs = 0;
  #now;
  #settled = -Infinity;
  /** The next note to go on the scoresheet. */
  #listing = { leg: 0, note: 0 };

  /**
   * @param {Rules} rules
   * @param {JudgedChart} chart
   * @param {number} from
   */
  constructor(rules, chart, from) {
    this.chart = chart;
    this.route = new Route(from);
    this.#referee = new Referee(rules, chart, this.route);
    this.sheet = this.#referee.sheet;
    this.#now = this.route.locate(0, from);
    this.#listFrom(0);
  }

  /** @type {(leg: number, position: number, lane: number, down: boolean) => void} */
  input(leg, position, lane, down) {
    if (!(Number.isInteger(lane) && lane >= 0 && lane < this.chart.lanes)) return;
    const place = this.route.locate(leg, position);
    let at = this.#inputs.length;
    while (at > 0 && isAfter(this.#inputs[at - 1].place, place)) --at;
    this.#rewind(at === this.#inputs.length ? place.time : place.time - 1);
    this.#inputs.splice(at, 0, { place, lane, down });
    if (place.time > this.#now.time) this.#now = place;
  }

  /** @type {(leg: number, position: number) => void} */
  reach(leg, position) {
    const place = this.route.locate(leg, position);
    if (place.time > this.#now.time) this.#now = place;
  }

  /**
   * As `reach` on the last leg, for the stop of a replay, which may lie before that leg.
   * @param {number} position
   */
  stop(position) {
    const leg = this.route.last;
    const time = timeOf(this.route.legs[leg], position);
    if (time > this.#now.time) this.#now = { leg, position, time };
  }

  finish() {
    this.#now = { leg: this.route.last, position: longestDuration, time: 4 * longestDuration };
  }

  /** @type {(from: number, to: number, action: JumpAction) => void} */
  jump(from, to, action) {
    this.#turn(from, { action, to });
  }

  /** @type {(from: number, until: number) => void} */
  countIn(from, until) {
    if (until !== this.route.legs[this.route.last].countsFrom)
      this.#turn(from, { action: 'count-in', to: until });
  }

  /** @type {(from: number, speed: number) => void} */
  setSpeed(from, speed) {
    if (!(speed >= 0.01 && speed <= 100))
      throw new TactusError(`a speed must be from 0.01 to 100, not ${speed}`);
    if (speed !== this.route.legs[this.route.last].speed) this.#turn(from, { action: 'speed', speed });
  }

  /** @type {(from: number, turn: Turn) => void} */
  #turn(from, turn) {
    const { route, sheet } = this;
    const leg = route.last;
    const latest = this.#inputs.at(-1)?.place;
    // Inputs that were made before the game heard of the turn stand.
    const at = Math.max(from, route.legs[leg].from, latest?.leg === leg ? latest.position : from);
    const { reach, longestWait } = this.#referee.windows;
    const seeks = isSeek(turn.action);
    // Whatever was open at a seek is over within the gap.
    const time = route.turn(at, turn, reach + longestWait + 2);
    if (this.#now.time >= time)
      this.#now = seeks ? { leg, position: at, time } : route.locate(leg + 1, route.legs[leg + 1].from);

    this.#rewind(time - reach - 1);
    sheet.truncate(seeks ? time + reach + 1 : time);
    this.#referee.retimeHolds();
    // The notes at the turn are listed again, from the last one that stays.
    const last = sheet.entries.length - 1;
    if (last < 0) this.#listFrom(0);
    else this.#listing = { leg: sheet.entries[last].leg, note: sheet.judgements[last].index + 1 };
  }

  /** @param {number} time */
  #rewind(time) {
    if (time >= this.#settled) return;
    this.#settled = this.#referee.rewind(time) ? time : -Infinity;
    while (this.#judgedInputs > 0 && this.#inputs[this.#judgedInputs - 1].place.time > this.#settled) {
      --this.#judgedInputs;
    }
  }

  /** @param {number} position */
  #firstNoteFrom(position) {
    return countWhile(this.chart.notes, (note) => fromSeconds(note.time) < position);
  }

  /** @param {number} leg */
  #listFrom(leg) {
    const { from, listsFrom } = this.route.legs[leg];
    this.#listing = { leg, note: this.#firstNoteFrom(Math.max(from, listsFrom)) };
  }

  /**
   * A note just past the place that a seek left may have been hit early, and that hit stands.
   * @type {(position: number, leg: number) => boolean}
   */
  #isInLeg(position, leg) {
    const { legs, last } = this.route;
    if (position < legs[leg].to) return true;
    if (leg === last || !isSeek(legs[leg + 1].turn)) return false;
    return timeOf(legs[leg], position) <= legs[leg + 1].turnTime + this.#referee.windows.reach;
  }

  /** @param {number} until */
  #listNotes(until) {
    for (;;) {
      const listing = this.#listing;
      const leg = this.route.legs[listing.leg];
      const note = this.chart.notes.at(listing.note);
      if (note && this.#isInLeg(fromSeconds(note.time), listing.leg)) {
        const time = timeOf(leg, fromSeconds(note.time));
        if (time > until) return;
        this.sheet.add(note, listing.note, { time, leg: listing.leg });
        ++listing.note;
      } else if (listing.leg < this.route.last) {
        this.#listFrom(listing.leg + 1);
      } else {
        return;
      }
    }
  }

  /** Brings the scoresheet up to the latest time that was reached. */
  settle() {
    const referee = this.#referee;
    this.#listNotes(this.#now.time + referee.windows.reach);
    for (; this.#judgedInputs < this.#inputs.length; ++this.#judgedInputs) {
      const { place, lane, down } = this.#inputs[this.#judgedInputs];
      referee.pass(place.time);
      if (down) referee.press(lane, place.time);
      else referee.release(lane, place.time);
    }
    referee.pass(this.#now.time);
    this.#settled = this.#now.time;
  }

  /**
   * Goes on with another copy of the chart, if judging it is the same.
   * @param {JudgedChart} chart
   */
  adopt(chart) {
    const own = this.chart;
    const same =
      chart.lanes === own.lanes &&
      chart.overallDifficulty === own.overallDifficulty &&
      chart.windowScale === own.windowScale &&
      chart.style === own.style &&
      chart.notes.length === own.notes.length &&
      chart.notes.every((note, index) => sameNote(note, own.notes[index]));
    if (same) this.chart = chart;
    return same;
  }

  /** @type {(note: Note) => Outcome} */
  outcomeOf(note) {
    const { notes } = this.chart;
    const { entries, judgements, standings } = this.sheet;
    const position = fromSeconds(note.time);
    let index = this.#firstNoteFrom(position);
    while (index < notes.length && notes[index] !== note && notes[index].time === note.time) ++index;
    const slot = standings.get(index)?.slot ?? noSlot;
    if (notes[index] !== note || slot === noSlot) return 'pending';
    const { legs, last } = this.route;
    const { pass, passTurn, countsFrom } = legs[last];
    const stands = legs[entries[slot].leg].pass === pass || passTurn === 'seek-keep' || position < countsFrom;
    return stands ? judgements[slot].outcome : 'pending';
  }

  #isComplete() {
    const { sheet } = this;
    return (
      this.#listing.leg === this.route.last &&
      this.#listing.note === this.chart.notes.length &&
      sheet.tally.nextToExpire === sheet.entries.length &&
      sheet.lanes.every((lane) => lane.hold === noSlot)
    );
  }

  replay() {
    /** @type {ReplayRow[]} */
    const rows = [];
    const { legs } = this.route;
    if (this.#firstNoteFrom(legs[0].from) > 0) rows.push({ time: toSeconds(legs[0].from), action: 'start' });
    let next = 0;
    legs.forEach(({ from, turn, jumped, speed, countsFrom }, leg) => {
      if (leg > 0) {
        const time = toSeconds(legs[leg - 1].to);
        if (turn === 'speed') rows.push({ time, action: turn, speed });
        else rows.push({ time, action: turn, to: toSeconds(jumped ? from : countsFrom) });
      }
      for (; this.#inputs[next]?.place.leg === leg; ++next) {
        const { place, lane, down } = this.#inputs[next];
        rows.push({ time: toSeconds(place.position), action: down ? 'press' : 'release', lane });
      }
    });
    // A stop may lie before the last leg: the game hears of a turn before its inputs, which lag, reach it.
    if (!this.#isComplete()) {
      const now = this.#now;
      const { anchor, anchorTime, speed } = legs[this.route.last];
      const stop = now.leg === this.route.last ? now.position : anchor + scaled(now.time - anchorTime, speed);
      rows.push({ time: toSeconds(stop), action: 'stop' });
    }
    return rows;
  }
}
