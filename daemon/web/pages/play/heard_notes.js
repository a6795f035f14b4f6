// The notes that the daemon makes from a song's audio, for a song that has none of its own.
import { makeNote } from '/tactus/chart/chart.js';

import { settings } from './settings.js';

/** @import { Chart, JudgedChart, Note } from '/tactus/index.js' */

const retryMs = 2000;

/** @type {(a: Pick<Chart, 'title' | 'length'>, b: Pick<Chart, 'title' | 'length'>) => boolean} */
const isSameSong = (a, b) => a.title === b.title && Math.abs((a.length ?? 0) - (b.length ?? 0)) < 0.001;

/**
 * Gives null if the song has no audio. Throws with the cause.
 * @type {(song: Chart, level: string, signal: AbortSignal) => Promise<JudgedChart | null>}
 */
async function fetchNotes(song, level, signal) {
  const response = await fetch(`/notes/${level}`, { signal });
  if (!response.ok) throw new Error((await response.text()).trim());
  const chart = await response.json();
  if (chart === null) return null;
  if (!isSameSong(chart, song)) throw new Error('another song has been loaded');
  /** @type {Note[]} */
  const notes = chart.notes;
  return {
    lanes: chart.lanes,
    notes: notes.map(({ time, end, lane }) => makeNote(time, end ?? null, lane, 'tap')),
  };
}

export class HeardNotes {
  /** @type {JudgedChart | null} */
  chart = null;
  /** Whether the song has audio and no notes, or may have. Then no others take the place of these. */
  applies = false;
  #fault = '';
  /** @type {{song: Chart | null, level: string, abort?: AbortController}} */
  #asked = { song: null, level: '' };
  #retryAt = Infinity;

  /** Why there is nothing to play yet, for the player. Empty if there is. */
  get news() {
    if (!this.applies || this.chart?.notes.length) return '';
    if (this.chart) return 'No notes were heard in this song';
    return this.#fault ? `No notes: ${this.#fault}` : 'Making notes from the song…';
  }

  /** @param {import('/tactus/index.js').Frame} frame */
  update({ chart, time }) {
    const song = chart?.notes.length === 0 ? chart : null;
    const { level } = settings;
    const last = this.#asked;
    if (song === last.song && level === last.level && time < this.#retryAt) return;
    last.abort?.abort();
    // A round goes on when a song's cue sheet is saved again.
    if (!song || !last.song || !isSameSong(song, last.song) || level !== last.level) {
      this.chart = null;
      this.applies = song !== null;
      this.#fault = '';
    }
    this.#retryAt = Infinity;
    const abort = new AbortController();
    this.#asked = { song, level, abort };
    if (song) this.#ask(song, level, abort.signal);
  }

  /** @type {(song: Chart, level: string, signal: AbortSignal) => Promise<void>} */
  async #ask(song, level, signal) {
    try {
      const chart = await fetchNotes(song, level, signal);
      if (signal.aborted) return;
      this.chart = chart;
      this.applies = chart !== null;
    } catch (error) {
      if (signal.aborted) return;
      this.#fault = /** @type {Error} */ (error).message;
      this.#retryAt = performance.now() + retryMs;
    }
  }
}
