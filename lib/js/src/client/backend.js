/** @import { Reply, Sync } from '../types.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { ClockLine } from '../time/clock_line.js' */
/** @import { LiveCue, Timeline } from '../timeline/timeline.js' */
/** @import { Command } from './command.js' */

/**
 * All that a playhead needs to know.
 * @typedef {object} View
 * @property {bigint} boot
 * @property {ClockLine} clock From local time to the daemon's.
 * @property {readonly Timeline[]} history Empty until the clock and a timeline are known.
 * @property {number | null} owedFrom When the daemon started, if this client was already waiting for it.
 * @property {readonly LiveCue[]} cues The live cues that the playhead may not have given yet, by serial and with
 *   no gap that will yet be filled.
 */

/**
 * Where a client's timelines come from: a daemon, or a transport of its own.
 * @typedef {object} Backend
 * @property {(now: number) => View} view
 * @property {(last: number) => void} forgetCues The playhead has given the last view's cues up to this serial.
 * @property {(command: Command, given: number, ticket: number) => Promise<Reply>} send May throw a refusal.
 * @property {(report: Report, time: number, heardAfter: number) => Reply | null} follow
 * @property {() => Sync} sync
 * @property {() => void} close
 */

export {};
