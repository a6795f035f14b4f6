// What the two kinds of round share.

/** @import { Frame, Judge, JudgedChart, Judgement, SongTime } from '/tactus/index.js' */

/**
 * One play of one set of notes.
 * @typedef {object} Round
 * @property {Judge} judge
 * @property {JudgedChart} chart The notes that are judged.
 * @property {number} from Notes before this do not count, since they went by or came too soon to be seen.
 * @property {number} speed How many seconds of `chart` pass in a real one.
 * @property {number} progress From 0 to 1.
 * @property {boolean} over
 * @property {(position: number, frame: Frame) => number} timeOf A position of the song, as a time of `chart`.
 * @property {(frame: Frame) => boolean} fits False once the music needs another round.
 * @property {(lane: number, down: boolean, time: SongTime, frame: Frame) => void} input
 * @property {(frame: Frame, isSeen: boolean) => Judgement[]} update Unless the player sees and hears it, no note counts.
 * @property {boolean} isWhole Whether it has been played from its first note to its last.
 */

/** A player who joins in the middle of the music has this many seconds before the first note. */
export const grace = 1.5;
/** After a jump, a note counts only if it is on the screen for this many seconds. */
export const reaction = 0.75;
/** While the player cannot follow, the notes of the next so many seconds are left out. A hidden page polls slowly. */
export const blindness = 3;
