/** @import { Reply, Sync } from '../types.js' */
/** @import { ClockLine } from '../time/clock_line.js' */
/** @import { LiveCue, Timeline } from '../timeline/timeline.js' */
/** @import { Command } from './command.js' */

/**
 * All that a playhead needs to know.
 * @typedef {object} View
 * @property {bigint} boot
 * @property {ClockLine} clock From local time to the daemon's.
 * @property {readonly Timeline[]} history Empty until the clock and a timeline are known.
 * @property {readonly LiveCue[]} cues The latest, by serial and with no gap that will yet be filled.
 */

/**
 * Where a client's timelines come from: a daemon, or a transport of its own.
 * @typedef {object} Source
 * @property {(now: number) => View} view
 * @property {(command: Command, given: number) => Promise<Reply>} send May throw a refusal.
 * @property {() => Sync} sync
 * @property {() => void} close
 */

export const maxLiveCues = 1024;
