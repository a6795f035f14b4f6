/** @import { LiveCue } from '../timeline/timeline.js' */
import { countWhile } from '../time/search.js';

const maxCues = 4096;

/** Puts a daemon's live cues in order, and keeps them until the playhead has given them. */
export class HeldCues {
  /** It has taken every cue before this one. 0 until the daemon has said where to begin. */
  next = 0;
  /** @type {LiveCue[]} By serial, and with no gap that will yet be filled. */
  ready = [];
  /** @type {LiveCue[]} By serial. */
  #early = [];

  /** @param {LiveCue} cue */
  add(cue) {
    const early = this.#early;
    const index = countWhile(early, ({ serial }) => serial < cue.serial);
    if (cue.serial < this.next || early.length >= maxCues || early[index]?.serial === cue.serial) return;
    early.splice(index, 0, cue);
    this.#release();
  }

  /** @param {number} serial Nothing before it will be sent. */
  expectFrom(serial) {
    this.next = Math.max(this.next, serial);
    this.#release();
  }

  /** @param {number} last The playhead has given the cues up to this serial, which makes room for more. */
  forget(last) {
    const given = countWhile(this.ready, ({ serial }) => serial <= last);
    if (given === 0) return;
    this.ready.splice(0, given);
    this.#release();
  }

  #release() {
    // What there is no room for is not acknowledged, so the daemon keeps it, or counts it as lost.
    while (this.#early[0]?.serial <= this.next && this.ready.length < maxCues) {
      const [cue] = this.#early.splice(0, 1);
      this.next = Math.max(this.next, cue.serial + 1);
      this.ready.push(cue);
    }
  }
}
