import { second } from '../time/units.js';
import { HeldCues } from './held_cues.js';
import { HeldTimelines } from './held_timelines.js';

/** With the largest offsets, a playhead hears this far into the past. */
const largestOffset = 4 * second;

/** What a client has from one run of a daemon. */
export class Holdings {
  cues = new HeldCues();

  /**
   * @param {bigint} boot
   * @param {bigint} origin That daemon's clock at its first answer. Its times are counted from there.
   * @param {bigint} owedFrom Its start, if this client was already waiting for it; otherwise 0.
   */
  constructor(boot, origin, owedFrom) {
    this.boot = boot;
    this.origin = origin;
    this.owedFrom = owedFrom === 0n ? null : Number(owedFrom - origin);
    this.timelines = new HeldTimelines((this.owedFrom ?? 0) - largestOffset);
  }

  get revision() {
    return this.timelines.revision;
  }

  get nextCue() {
    return this.cues.next;
  }
}
