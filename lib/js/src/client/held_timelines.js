/** @import { SentTimeline } from '../wire/timeline_codec.js' */
/** @import { Documents } from './documents.js' */
import { countWhile } from '../time/search.js';
import { gridOf } from '../time/tempo_map.js';
import { second } from '../time/units.js';
import { longestCatchUp } from '../timeline/timeline.js';

const maxTimelines = 256;
/** All that a daemon can send after an outage, and a game that does not poll while it loads. */
const keptPast = longestCatchUp + 30 * second;

/**
 * Keeps a client's history: the highest revision of each epoch, with its documents as they come, and marked
 * where something is still on its way.
 */
export class HeldTimelines {
  /** @type {(SentTimeline & {prior: number})[]} */
  history = [];
  /** It holds every timeline up to this revision. */
  revision = 0;
  /** The daemon has forgotten the epochs before this one. */
  oldestServed = 0;
  #joined;

  /** @param {number} joined Events before this time are not this client's, so neither are their charts. */
  constructor(joined) {
    this.#joined = joined;
  }

  /** Whether the newest timeline has only a part of its tempo map. */
  get hasExcerpt() {
    const newest = this.history[this.history.length - 1];
    if (!newest || newest.wholeMap) return false;
    return !newest.chart || newest.tempo !== gridOf(newest.chart.tempo);
  }

  /**
   * `prior` is the next lower revision that the daemon has, and `now` is on its clock.
   * @type {(sent: SentTimeline, prior: number, now: number) => void}
   */
  add(sent, prior, now) {
    if (prior <= this.revision) this.revision = Math.max(this.revision, sent.revision);
    const { history } = this;
    const index = countWhile(history, ({ epoch }) => epoch < sent.epoch);
    const held = history[index];
    if (held?.epoch !== sent.epoch) {
      history.splice(index, 0, { ...sent, prior });
    } else if (sent.revision >= held.revision) {
      const chart = sent.references.chart === held.references.chart ? held.chart : null;
      history[index] = { ...sent, prior, chart };
    }
    // This one may have been all that was missing before others that came early.
    for (const timeline of history) {
      if (timeline.prior <= this.revision) this.revision = Math.max(this.revision, timeline.revision);
    }
    while (history.length > maxTimelines || (history.length > 1 && history[1].since < now - keptPast))
      history.shift();
  }

  /**
   * Gives each timeline the documents that are here, and asks for one that is not. Call it after each change
   * of the history, the documents or `oldestServed`.
   * @param {Documents} documents
   */
  attach(documents) {
    /** @type {Parameters<Documents['want']>} */
    let wanted = [0n, 'chart'];
    this.history.forEach((timeline, index, history) => {
      const { epoch, references } = timeline;
      const found = documents.find(references.chart);
      const named = documents.find(references.divisions);
      if (found?.chart) {
        timeline.chart ??= found.chart;
        if (found.tempoHash === references.tempo) timeline.tempo = gridOf(timeline.chart.tempo);
      }
      timeline.divisions = named?.divisions ?? documents.ownDivisions;

      const newest = index === history.length - 1;
      const ours = newest || (epoch >= this.oldestServed && history[index + 1].since > this.#joined);
      timeline.awaitsChart = ours && references.chart !== 0n && !timeline.chart && !found;
      timeline.awaitsEarlier =
        epoch > this.oldestServed &&
        timeline.revision > this.revision &&
        history[index - 1]?.epoch !== epoch - 1;
      // The newest is what a game draws, so that comes first. Then the oldest, at which the cues are waiting.
      if (timeline.awaitsChart && (newest || wanted[0] === 0n)) wanted = [references.chart, 'chart'];
      if (newest && !named && references.divisions !== 0n) wanted = [references.divisions, 'divisions'];
    });
    documents.want(...wanted);
  }
}
