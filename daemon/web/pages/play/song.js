// What is playing, as far as frames do not tell: its source, its length and what went wrong.
import { HeardNotes } from './heard_notes.js';

/** @import { Client, Frame, State } from '/tactus/index.js' */

const refreshMs = 2000;
const warningSeconds = 120;
const mostWarnings = 3;
/** @type {Record<string, string>} */
const sourceTitles = {
  metronome: 'Metronome',
  listen: 'Live music',
  link: 'Ableton Link',
  position: 'Another player',
  ltc: 'Timecode',
  mtc: 'Timecode',
  midi: 'MIDI clock',
  song: 'Untitled song',
};

/** @param {State} state */
export const isTicking = (state) => state === 'playing' || state === 'locked' || state === 'coasting';

export class Song {
  heard = new HeardNotes();
  #client;
  /**
   * @type {{source?: string, title?: string | null, length?: number | null,
   *   warnings?: {age_s: number, text: string}[]}}
   */
  #status = {};
  #asked = { time: -Infinity, about: '', waiting: false };

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Frame} frame */
  async update(frame) {
    this.heard.update(frame);
    const about = `${this.#client.sync().boot} ${frame.input.epoch}`;
    if (this.#asked.waiting || (about === this.#asked.about && frame.time - this.#asked.time < refreshMs))
      return;
    this.#asked = { time: frame.time, about, waiting: true };
    const reply = await this.#client.send('status');
    this.#asked.waiting = false;
    if (reply.ok) this.#status = JSON.parse(reply.text);
  }

  /** Whether the daemon has nothing that it could play. */
  get isMissing() {
    return this.#status.source === 'song' && this.#status.title === null;
  }

  /** Whether the daemon itself plays a song. */
  get isSong() {
    return this.#status.source === 'song' && !this.isMissing;
  }

  /** The daemon's latest warnings, such as that a song's sounds are missing. */
  get warnings() {
    const recent = (this.#status.warnings ?? []).filter((warning) => warning.age_s < warningSeconds);
    return recent.slice(-mostWarnings).map(({ text }) => text);
  }

  /** In seconds, or null for music with no end. */
  get length() {
    return this.#status.length ?? null;
  }

  /**
   * The notes that stand on the song's own time: its chart's, or those from its audio.
   * @param {Frame} frame
   */
  notesOf(frame) {
    return [frame.chart, this.heard.chart].find((chart) => chart?.notes.length) ?? null;
  }

  /** @param {Frame} frame */
  titleOf(frame) {
    if (this.isMissing) return 'Nothing is playing';
    return frame.chart?.title || this.#status.title || sourceTitles[this.#status.source ?? ''] || 'Tactus';
  }
}
