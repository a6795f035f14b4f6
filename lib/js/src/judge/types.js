// What a judge takes and gives. Times are seconds.

/** @import { Chart, Frame, Note } from '../types.js' */

/**
 * As much of a chart as a judge reads. Its notes are sorted by time, then lane.
 * @typedef {Pick<Chart, 'lanes' | 'notes'> & Partial<Pick<Chart, 'overallDifficulty' | 'windowScale'>> & {style?: string}} JudgedChart
 */

/**
 * As much of a frame as a judge reads.
 * @typedef {Pick<Frame, 'time' | 'state' | 'events' | 'input'> & Partial<Pick<Frame, 'loop' | 'distanceTo'>> & {chart: JudgedChart | null}} JudgedFrame
 */

/**
 * `holding`: the head of a hold or roll was hit, and its end is still to come. `dropped`: it was let go but
 * has a grade. Only mines are `avoided` or `exploded`.
 * @typedef {'pending' | 'holding' | 'hit' | 'dropped' | 'miss' | 'avoided' | 'exploded'} Outcome
 */

/**
 * What becomes of the notes that a seek brings round again. With `keep`, those that were judged keep their
 * results, whether they are pressed or not. With `rejudge`, each new result takes the place of the old.
 * @typedef {'keep' | 'rejudge'} Rewind
 */

/**
 * One note on one pass. A change makes a new object, so a judgement may be kept.
 * @typedef {object} Judgement
 * @property {Note} note
 * @property {number} index In the chart's notes.
 * @property {Outcome} outcome
 * @property {string} grade A grade's name or `miss`. Empty while pending, and for mines.
 * @property {number | null} error Of the press that took it, in real time. Positive is late.
 * @property {number | null} releaseError Of a release that earned a grade.
 */

/**
 * A note counts once, by its latest result.
 * @typedef {object} Score
 * @property {number} points
 * @property {number} maxPoints The most that the whole chart can give.
 * @property {number} combo
 * @property {number} maxCombo
 * @property {number} accuracy The share of the most that the notes so far could give, from 0 to 1.
 * @property {number[]} grades How many of each of the rule set's.
 * @property {number} misses
 * @property {number} held Holds and rolls that were kept to the end.
 * @property {number} dropped Those that were let go or overrun.
 * @property {number} minesHit
 * @property {number} emptyPresses
 * @property {number} early Of the presses that earned a grade, as are the next three.
 * @property {number} late
 * @property {number} meanError
 * @property {number} errorSpread The standard deviation.
 */

/**
 * @typedef {object} BeatJudgement
 * @property {boolean} onBeat It earned a grade.
 * @property {boolean} repeated Its tick had been pressed already.
 * @property {string} grade A grade's name or `miss`.
 * @property {number} error In real time. Positive is late.
 * @property {number} tick Counted from beat 0, as a division's events are.
 * @property {number} position Of the tick.
 * @property {number} points What the press added to the score, or took from it.
 */

/**
 * @typedef {object} BeatScore
 * @property {number} points
 * @property {number} accuracy The share of what as many presses of the best grade would give, from 0 to 1.
 * @property {number} combo
 * @property {number} maxCombo
 * @property {number} hits Each press is a hit, a miss or a repeat.
 * @property {number} misses
 * @property {number} repeats
 */

/**
 * How the song went to another position. A `jump` is of version 1, and the notes that it brings round again
 * add to the score. A `move` is that of `Judge.jump`, and a `shift` a correction of the clock.
 * @typedef {'jump' | 'seek-keep' | 'seek-rejudge' | 'wrap' | 'move' | 'shift'} JumpAction
 */

/**
 * A replay is a list of these in the order of play. `start` may only be the first and `stop` only the last.
 * @typedef {{time: number, action: 'press' | 'release', lane: number}
 *   | {time: number, action: 'start' | 'stop'}
 *   | {time: number, action: JumpAction | 'count-in', to: number}
 *   | {time: number, action: 'speed', speed: number}} ReplayRow
 */

/**
 * How far from a note an input may be. Both ends are inside.
 * @typedef {object} TimingWindow
 * @property {number} early
 * @property {number} late
 * @property {number} narrowing Taken off both ends for each point of the chart's overall difficulty.
 * @property {boolean} [fixed] The chart's rank does not scale it, nor a better grade's window beyond it.
 */

/**
 * @typedef {object} Grade
 * @property {string} name
 * @property {TimingWindow} press
 * @property {TimingWindow} release At the end of a hold.
 * @property {number} score
 * @property {boolean} keepsCombo
 * @property {number} [accuracyScore] What it counts for in the accuracy, if not `score`.
 */

/**
 * Other windows, for some lanes of the charts of one style.
 * @typedef {object} StyleRules
 * @property {string} style
 * @property {readonly number[]} [lanes] Without any, all of them.
 * @property {readonly TimingWindow[]} press One for each grade, as is the next.
 * @property {readonly TimingWindow[]} release
 * @property {readonly number[]} [rankScales] What to scale by for a `windowScale` of 0.25, 0.5 and on to 1.25.
 * @property {boolean} [emptyBreaksCombo]
 */

/**
 * To make your own, copy a built-in one: `{...rulesNamed('itg'), mineScore: 0}`.
 * @typedef {object} Rules
 * @property {string} name
 * @property {readonly Grade[]} grades Best first, without `miss`.
 * @property {TimingWindow} missWindow A press in here that earns no grade spends the note as a miss.
 * @property {number} missScore
 * @property {'nearest' | 'nearest-later' | 'earliest' | 'combo'} pick Which note of its lane a press takes.
 * @property {'release' | 'release-or-keep' | 'keep'} holds How the end of a hold is graded.
 * @property {number} letGo With `keep`, how long the key may be up.
 * @property {number} heldScore
 * @property {number} rollGap The longest time between a roll's presses.
 * @property {number} mineWindow A mine goes off on a press this near, or under a key that is down.
 * @property {number} mineScore
 * @property {number} emptyWindow A press this far before a note, too early to take it, is counted as empty.
 * @property {boolean} scaled Whether the chart's `windowScale` applies.
 * @property {boolean} [gradesDrops] Where releases are graded, a dropped hold has the last grade.
 * @property {readonly StyleRules[]} [styles] A lane follows the first of these that fits it, if any does.
 */

/**
 * @typedef {object} Suggestion
 * @property {number | null} change The signed median of the errors, in seconds.
 * @property {number} spread Their standard deviation.
 * @property {string} refusal Why there is no `change`, fit to show to the player.
 */

export {};
