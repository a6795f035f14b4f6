// "Was that press on the beat?", with no chart.
//
//   judge.update((frame = client.poll()));
//   addEventListener('keydown', (event) => show(judge.press(frame, client.songTime(event.timeStamp))?.grade));
//
// A press belongs to the nearest tick. Only the first press on a tick is graded, and a second takes its
// points back, so mashing earns next to nothing. A tick that nobody presses costs nothing.
import { TactusError } from '../error.js';
import { gridOf } from '../time/tempo_map.js';
import { clamp, scaled, toSeconds } from '../time/units.js';
import { checkedDivisions } from '../timeline/division.js';
import { BeatTicks } from './beat_ticks.js';
import { rulesNamed } from './rules.js';
import { checkRules } from './rules_check.js';
import { LaneWindows } from './windows.js';

/** @import { Fraction, Frame, SongTime } from '../types.js' */
/** @import { PressedTick } from './beat_ticks.js' */
/** @import { BeatJudgement, BeatScore, Rules } from './types.js' */

/** Presses may be handed in out of order by this many ticks. */
const keptTicks = 16;

const newTally = () => ({ points: 0, combo: 0, maxCombo: 0, hits: 0, misses: 0, repeats: 0 });

/**
 * Where ticks are close, the best grade reaches a fifth of the way to the next, and the last two fifths.
 * That leaves room for every grade and for a miss.
 * @type {(tick: PressedTick, grades: number) => number}
 */
function rankBySpacing({ error, spacing }, grades) {
  let rank = 0;
  while (rank < grades && Math.abs(error) > scaled(spacing, 0.2 + (0.2 * rank) / Math.max(grades - 1, 1)))
    ++rank;
  return rank;
}

/** One player's presses. */
export class BeatJudge {
  #rules;
  #windows;
  #ticks;
  /** @type {{tick: PressedTick, points: number}[]} The latest few, with what a second press would take back. */
  #taken = [];
  #tally = newTally();

  /**
   * Ticks are `division` beats apart, and no closer than 1/192. Of `rules` it uses the grades and
   * `missScore`. Throws `TactusError`.
   * @param {{division?: number | Fraction, rules?: string | Rules}} [options]
   */
  constructor(options = {}) {
    if (typeof options !== 'object' || 'grades' in options || 'numerator' in options)
      throw new TactusError(
        "a beat judge takes options, as in new BeatJudge({division: 1 / 2, rules: 'itg'})",
      );
    const { division = 1, rules = 'classic' } = options;
    const name =
      typeof division === 'object' ? `${division?.numerator}/${division?.denominator}` : String(division);
    this.#ticks = new BeatTicks(checkedDivisions([{ name, beats: division }])[0].beats);
    this.#rules = typeof rules === 'string' ? rulesNamed(rules) : rules;
    checkRules(this.#rules);
    this.#windows = new LaneWindows(this.#rules, { lanes: 1, notes: [] }, 0);
  }

  /**
   * Call with every frame, before or after its presses, so that it can follow seeks and loops.
   * @param {Pick<Frame, 'events'>} frame
   */
  update(frame) {
    this.#ticks.follow(frame.events);
  }

  /**
   * @param {Pick<Frame, 'events' | 'tempo'>} frame
   * @param {SongTime} time From `Client.songTime`.
   * @returns {BeatJudgement | null} Null if there was no beat then: in a pause, or before live music has locked.
   */
  press(frame, time) {
    if (typeof time !== 'object')
      throw new TactusError('a press needs a song time, from client.songTime(stamp)');
    this.update(frame);
    const tick = time.playing && time.speed > 0 ? this.#ticks.nearest(gridOf(frame.tempo), time) : null;
    if (!tick) return null;

    const { grades, missScore } = this.#rules;
    const tally = this.#tally;
    const error = scaled(tick.error, 1 / time.speed);
    const earlier = this.#taken.find((one) => this.#ticks.isSame(one.tick, tick));
    const rank = Math.max(this.#windows.pressRank(error), rankBySpacing(tick, grades.length));
    const grade = earlier ? undefined : grades.at(rank);
    const points = earlier ? 0 - earlier.points : (grade?.score ?? missScore);
    if (earlier) {
      earlier.points = 0;
      ++tally.repeats;
    } else {
      ++tally[grade ? 'hits' : 'misses'];
      if (this.#taken.push({ tick, points: Math.max(points, 0) }) > keptTicks) this.#taken.shift();
    }
    tally.points += points;
    tally.combo = grade?.keepsCombo ? tally.combo + 1 : 0;
    tally.maxCombo = Math.max(tally.maxCombo, tally.combo);
    return {
      onBeat: grade !== undefined,
      repeated: earlier !== undefined,
      grade: grade?.name ?? 'miss',
      error: toSeconds(error),
      tick: tick.count,
      position: toSeconds(tick.position),
      points,
    };
  }

  /** @returns {BeatScore} */
  score() {
    const { points, hits, misses, repeats } = this.#tally;
    const most = (hits + misses + repeats) * this.#rules.grades[0].score;
    return { ...this.#tally, accuracy: most > 0 ? clamp(points / most, 0, 1) : 1 };
  }

  /** Clears the score, which nothing else does. */
  restart() {
    this.#tally = newTally();
    this.#taken = [];
  }
}
