/** @import { LiveCue, Timeline } from '../timeline/timeline.js' */
/** @import { Fire, TimelineUpdate } from '../wire/messages.js' */
/** @import { References } from '../wire/timeline_codec.js' */
/** @import { Documents } from './documents.js' */
import { countWhile } from '../time/search.js';
import { gridOf } from '../time/tempo_map.js';
import { second } from '../time/units.js';
import { unlessMalformed } from '../wire/bytes.js';
import { decodeCue } from '../wire/command_codec.js';
import { decodeTimeline } from '../wire/timeline_codec.js';
import { maxLiveCues } from './source.js';

const maxTimelines = 256;
/** Covers the largest offsets, and a game that does not poll while it loads. */
const keptPast = 30 * second;

/** The timelines and live cues that a client has from one run of a daemon. */
export class Holdings {
  revision = 0;
  nextCue = 0;
  /** @type {(Timeline & {references: References})[]} */
  history = [];
  /** @type {LiveCue[]} */
  cues = [];
  /** @type {LiveCue[]} By serial. */
  #earlyCues = [];

  /**
   * @param {bigint} boot
   * @param {bigint} origin The reading of that daemon's clock from which its times are counted here.
   */
  constructor(boot, origin) {
    this.boot = boot;
    this.origin = origin;
  }

  get lacksChart() {
    const newest = this.history[this.history.length - 1];
    return newest !== undefined && newest.references.chart !== 0n && !newest.chart;
  }

  /**
   * False for one that cannot be read. `now` is on the daemon's clock.
   * @type {(update: TimelineUpdate, now: number) => boolean}
   */
  addTimeline(update, now) {
    const sent = unlessMalformed(() => decodeTimeline(update.timeline, this.origin));
    if (!sent) return false;
    if (update.prior <= this.revision) this.revision = Math.max(this.revision, sent.revision);
    const { history } = this;
    const index = countWhile(history, ({ epoch }) => epoch < sent.epoch);
    const held = history[index];
    if (held?.epoch !== sent.epoch) {
      history.splice(index, 0, sent);
    } else if (sent.revision >= held.revision) {
      if (sent.references.chart === held.references.chart) sent.chart = held.chart;
      history[index] = sent;
    }
    while (history.length > maxTimelines || (history.length > 1 && history[1].since < now - keptPast))
      history.shift();
    return true;
  }

  /**
   * Gives each timeline the documents that are here, and asks for one that is not.
   * @param {Documents} documents
   */
  attach(documents) {
    for (const timeline of this.history) {
      const { references } = timeline;
      const found = documents.find(references.chart);
      if (found?.chart) {
        timeline.chart ??= found.chart;
        if (found.tempoHash === references.tempo) timeline.tempo = gridOf(timeline.chart.tempo);
      }
      timeline.divisions = documents.find(references.divisions)?.divisions ?? documents.ownDivisions;
    }
    // Only the newest timeline's documents are sure to be served.
    const { chart = 0n, divisions = 0n } = this.history[this.history.length - 1]?.references ?? {};
    if (divisions !== 0n && !documents.find(divisions)) documents.want(divisions, 'divisions');
    else documents.want(documents.find(chart) ? 0n : chart, 'chart');
  }

  /** @param {Fire} fire */
  addCue({ serial, cue: bytes }) {
    const early = this.#earlyCues;
    const index = countWhile(early, (cue) => cue.serial < serial);
    if (serial < this.nextCue || serial - this.nextCue >= maxLiveCues || early[index]?.serial === serial)
      return;
    const cue = unlessMalformed(() => decodeCue(serial, bytes, this.origin));
    if (cue) early.splice(index, 0, cue);
    this.expectCuesFrom(this.nextCue);
  }

  /** @param {number} serial Nothing before it will be sent. */
  expectCuesFrom(serial) {
    this.nextCue = Math.max(this.nextCue, serial);
    while (this.#earlyCues[0]?.serial <= this.nextCue) {
      const [cue] = this.#earlyCues.splice(0, 1);
      this.nextCue = Math.max(this.nextCue, cue.serial + 1);
      if (this.cues.push(cue) > maxLiveCues) this.cues.shift();
    }
  }
}
