// Grades a player's inputs against a chart.
//
//   addEventListener('keydown', (event) => judge.press(laneOf(event), client.songTime(event.timeStamp)));
//   for (const judgement of judge.update(client.poll())) show(judgement.grade);
//
// The result depends on the chart, the rules and the inputs' own times alone: not on the frame rate, nor on
// how late or in what order the inputs are handed in.
import { TactusError } from '../error.js';
import { fromSeconds } from '../time/units.js';
import { LiveAttempt } from './live_attempt.js';
import { playBack } from './replay.js';
import { rulesNamed } from './rules.js';
import { checkRules } from './rules_check.js';

/** @import { Note, SongTime } from '../types.js' */
/** @import { JudgedChart, JudgedFrame, Judgement, JumpAction, Outcome, ReplayRow, Rewind, Rules, Score } from './types.js' */

/** @param {number} seconds */
function positionOf(seconds) {
  if (!Number.isFinite(seconds))
    throw new TactusError(`a position must be a number of seconds, not ${seconds}`);
  return fromSeconds(seconds);
}

/** @param {JudgedChart} chart */
function checkChart({ lanes, notes }) {
  if (!Number.isInteger(lanes) || !Array.isArray(notes))
    throw new TactusError('a chart needs lanes and notes');
  notes.forEach(({ time, end, lane }, index) => {
    if (!Number.isInteger(lane) || lane < 0 || lane >= lanes) {
      throw new TactusError(`note ${index} is in lane ${lane}, which the chart lacks`);
    }
    if (!(time >= (notes[index - 1]?.time ?? -Infinity))) {
      throw new TactusError(`note ${index} needs a time that is not before that of the note before it`);
    }
    if (end !== null && !(end >= time))
      throw new TactusError(`the end of note ${index} must be null or after its time`);
  });
}

/** @type {WeakMap<Judge, LiveAttempt>} How `judgeReplay` reaches what a judge keeps private. */
const liveAttempts = new WeakMap();

/**
 * Use a judge either with frames or with plain positions in seconds. An input in a lane that the chart lacks
 * is ignored. A call throws `TactusError` once an attempt passes 4,000,000 notes.
 */
export class Judge {
  #rules;
  #live;
  /** @type {JudgedFrame | null} */
  #frame = null;

  /**
   * Judges `chart` on plain positions, or else whatever chart its frames have. Throws `TactusError`.
   * @param {{rules?: string | Rules, chart?: JudgedChart | null}} [options]
   */
  constructor(options = {}) {
    if (typeof options !== 'object' || 'grades' in options || 'notes' in options) {
      throw new TactusError("a judge takes options, as in new Judge({rules: 'itg', chart})");
    }
    const { rules = 'classic', chart } = options;
    this.#rules = typeof rules === 'string' ? rulesNamed(rules) : rules;
    checkRules(this.#rules);
    if (chart) checkChart(chart);
    this.#live = new LiveAttempt(this.#rules, chart ?? { lanes: 0, notes: [] });
    liveAttempts.set(this, this.#live);
  }

  get #attempt() {
    return this.#live.attempt;
  }

  #report() {
    this.#attempt.settle();
    return this.#attempt.sheet.report();
  }

  /**
   * @param {number} lane
   * @param {boolean} down
   * @param {SongTime | number} time From `Client.songTime`, or a plain position.
   */
  input(lane, down, time) {
    if (typeof time === 'object') this.#live.input(lane, down, time);
    else this.#attempt.input(this.#attempt.route.last, positionOf(time), lane, down);
    this.#attempt.settle();
  }

  /**
   * @param {number} lane
   * @param {SongTime | number} time
   */
  press(lane, time) {
    this.input(lane, true, time);
  }

  /**
   * @param {number} lane
   * @param {SongTime | number} time
   */
  release(lane, time) {
    this.input(lane, false, time);
  }

  /**
   * Call with every frame, best after its inputs. Follows pauses, seeks, loops, count-ins and the
   * practice speed. Starts afresh with other notes, and when the song plays from its start or after a stop.
   * @param {JudgedFrame} frame
   * @returns {Judgement[]} The notes whose outcome has changed. An input that comes in after its note was
   *   reported as missed corrects that, and the note is reported again.
   */
  update(frame) {
    this.#live.update(frame);
    this.#frame = frame;
    return this.#report();
  }

  /**
   * On plain positions: the song has reached `position`.
   * @param {number} position
   * @returns {Judgement[]} As from `update`.
   */
  advance(position) {
    this.#attempt.reach(this.#attempt.route.last, positionOf(position));
    return this.#report();
  }

  /**
   * On plain positions: the song has reached its end.
   * @returns {Judgement[]} As from `update`.
   */
  finish() {
    this.#attempt.finish();
    return this.#report();
  }

  /** @type {(from: number, to: number, action: JumpAction) => void} */
  #jump(from, to, action) {
    this.#attempt.jump(positionOf(from), positionOf(to), action);
    this.#attempt.settle();
  }

  /**
   * On plain positions: a seek, which follows `setRewind`.
   * @param {number} from
   * @param {number} to
   */
  seek(from, to) {
    this.#jump(from, to, this.#live.seekAction);
  }

  /**
   * On plain positions: the wrap of a loop, which grades each pass.
   * @param {number} from
   * @param {number} to
   */
  wrap(from, to) {
    this.#jump(from, to, 'wrap');
  }

  /**
   * On plain positions: a jump that may be either. A note that comes again is judged anew if it is pressed.
   * If it goes by, it keeps its result under `keep`.
   * @param {number} from
   * @param {number} to
   */
  jump(from, to) {
    this.#jump(from, to, this.#live.rewind === 'keep' ? 'move' : 'wrap');
  }

  /**
   * On plain positions: the song is at `from`, and the notes before `until` are not judged on this pass.
   * @param {number} from
   * @param {number} until
   */
  countIn(from, until) {
    this.#attempt.countIn(positionOf(from), positionOf(until));
    this.#attempt.settle();
  }

  /**
   * For the seeks from now on, in this attempt and later ones. At first it is `keep`.
   * @param {Rewind} rewind
   */
  setRewind(rewind) {
    if (rewind !== 'keep' && rewind !== 'rejudge')
      throw new TactusError(`a rewind must be 'keep' or 'rejudge', not '${rewind}'`);
    this.#live.rewind = rewind;
  }

  /**
   * On plain positions: a change of the practice speed.
   * @param {number} from
   * @param {number} speed From 0.01 to 100.
   */
  setSpeed(from, speed) {
    this.#attempt.setSpeed(positionOf(from), speed);
    this.#attempt.settle();
  }

  /**
   * Forgets the attempt, and begins another in which notes before `from` do not count.
   * @param {number} from
   */
  restart(from) {
    this.#live.restart(positionOf(from));
  }

  /** @returns {Score} */
  score() {
    return this.#attempt.sheet.score();
  }

  /**
   * The notes that the song has reached or is about to, in the order of play, once for each pass that judges
   * them.
   * @returns {readonly Judgement[]}
   */
  judgements() {
    return this.#attempt.sheet.listed();
  }

  /**
   * Of one of the chart's own notes, for drawing it: on this pass, or the result that it keeps.
   * @param {Note} note
   * @returns {Outcome}
   */
  outcomeOf(note) {
    const outcome = this.#attempt.outcomeOf(note);
    return outcome !== 'pending' && outcome !== 'holding' && this.#comesAfresh(note) ? 'pending' : outcome;
  }

  /**
   * Whether the turn of the note that a game is drawing comes after a jump, and will be judged anew.
   * @param {{time: number}} note
   */
  #comesAfresh({ time }) {
    if (!this.#frame?.distanceTo?.(time).afterJump) return false;
    const { loop } = this.#frame;
    return this.#live.rewind === 'rejudge' || Boolean(loop && time >= loop.begin && time < loop.end);
  }

  /**
   * The attempt so far.
   * @returns {ReplayRow[]}
   */
  replay() {
    return this.#attempt.replay();
  }

  /** @returns {Rules} */
  rules() {
    return this.#rules;
  }
}

/**
 * The judge of the game that recorded `replay`, as it was then. Throws `TactusError`.
 * @param {JudgedChart} chart
 * @param {string | Rules} rules
 * @param {readonly ReplayRow[]} replay
 * @returns {Judge}
 */
export function judgeReplay(chart, rules, replay) {
  const judge = new Judge({ rules, chart });
  if (replay[0]?.action === 'start') judge.restart(replay[0].time);
  const { attempt } = /** @type {LiveAttempt} */ (liveAttempts.get(judge));
  playBack(attempt, replay);
  attempt.settle();
  return judge;
}
