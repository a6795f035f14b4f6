// The song that is being edited, and its file.
import { notify } from '../../shared/notice.js';
import { Grid } from './grid.js';
import { Sheet } from './sheet.js';
import { Waveform } from './waveform.js';

/** @import { Desk } from '../desk.js' */
/**
 * @typedef {object} Opened
 * @property {string | null} song
 * @property {string} title
 * @property {number} length
 * @property {boolean} has_sound
 * @property {string} [file]
 * @property {string} [version]
 * @property {string} [refusal] Why it cannot be saved.
 * @property {string[]} notes
 * @property {import('./grid.js').Plan} tempo
 * @property {import('./sheet.js').EditedCue[]} cues
 */

/** @type {(opened: Pick<Opened, 'tempo' | 'cues'>) => import('./sheet.js').Version} */
const versionOf = ({ tempo, cues }) => ({ grid: new Grid(tempo), cues, selected: null });

export class SongDocument {
  /** @type {Opened | null} */
  opened = null;
  /** @type {Opened | null} What the daemon has now, if that is not what is being edited. */
  other = null;
  fault = '';
  isSaving = false;
  sheet = new Sheet(
    versionOf({
      tempo: {
        first_beat: 0,
        bpms: [{ quarter: 0, bpm: 120 }],
        stops: [],
        delays: [],
        warps: [],
        meters: [],
      },
      cues: [],
    }),
  );
  waveform = new Waveform(0, async () => new Uint8Array());
  #desk;
  #onOpen;
  /** @type {unknown[]} What the daemon had when it was last asked. */
  #asked = [];
  #isAsking = false;
  #saves = 0;

  /**
   * @param {Desk} desk
   * @param {(length: number) => void} onOpen Called for each other song.
   */
  constructor(desk, onOpen) {
    this.#desk = desk;
    this.#onOpen = onOpen;
    // eslint-disable-next-line safari/scripts -- An iPhone leaves the page without asking.
    addEventListener('beforeunload', (event) => this.sheet.isSaved || event.preventDefault());
  }

  /** Whether the daemon has this song. */
  get isLoaded() {
    return this.opened !== null && (!this.other || this.other.song === this.opened.song);
  }

  /** Takes up another song or a changed file, unless that would lose edits. Cheap enough for every frame. */
  async follow() {
    const { frame, status, connected } = this.#desk;
    const now = [
      frame.chart,
      frame.chart && status.source === 'song' ? frame.tempo : null,
      this.#desk.client.sync().boot,
      status.may_control,
    ];
    if (
      this.#isAsking ||
      this.isSaving ||
      !connected ||
      !status.may_control ||
      now.every((part, i) => part === this.#asked[i])
    )
      return;
    [this.#asked, this.#isAsking] = [now, true];
    const saves = this.#saves;
    try {
      /** @type {Opened} */
      const fresh = await this.#desk.post('chart');
      this.fault = '';
      if (saves === this.#saves) this.#consider(fresh);
      else this.#asked = [];
    } catch (error) {
      this.fault = /** @type {Error} */ (error).message;
    }
    this.#isAsking = false;
  }

  /** Something else may have changed, such as the media folders. */
  askAgain() {
    this.#asked = [];
  }

  /** @param {Opened} fresh */
  #consider(fresh) {
    const old = this.opened;
    const isSameFile =
      old && fresh.song === old.song && fresh.file === old.file && fresh.version === old.version;
    this.other = fresh;
    if (
      !isSameFile ||
      (!old.version && JSON.stringify(old.tempo) !== JSON.stringify(fresh.tempo) && this.sheet.isSaved)
    ) {
      if (this.sheet.isSaved) this.takeOther();
      return;
    }
    this.other = null;
    this.opened = fresh;
  }

  /** For the same song, Undo brings back what was edited here. */
  takeOther() {
    const [old, fresh] = [this.opened, this.other];
    this.other = null;
    if (!fresh) return;
    this.opened = fresh.song === null ? null : fresh;
    if (!this.opened) return this.sheet.markSaved(this.sheet.now);
    const version = versionOf(fresh);
    if (fresh.song === old?.song) {
      this.sheet.change(version);
      return this.sheet.markSaved(version);
    }
    this.sheet = new Sheet(version);
    const fetch = (/** @type {number} */ from, /** @type {number} */ seconds) =>
      this.#desk.post('waveform', { song: fresh.song, from, seconds });
    this.waveform = new Waveform(fresh.has_sound ? fresh.length : 0, fetch);
    this.#onOpen(
      Math.max(
        fresh.length,
        fresh.cues.reduce((last, { time, end }) => Math.max(last, end ?? time), 1),
      ),
    );
  }

  async save() {
    const { opened, sheet } = this;
    if (!opened || this.isSaving) return;
    const { song, file, version } = opened;
    const { now } = sheet;
    this.isSaving = true;
    try {
      const saved = await this.#desk.post('save-chart', {
        song,
        file,
        version,
        tempo: now.grid.plan,
        cues: now.cues,
      });
      ++this.#saves;
      this.opened = { ...opened, version: saved.version, notes: [] };
      sheet.markSaved(now);
      notify(
        `Saved ${saved.file}.${saved.copy ? ` The file as it was written by hand is kept as ${saved.copy}.` : ''}`,
      );
    } catch (error) {
      notify(`Not saved: ${/** @type {Error} */ (error).message}`, 'refusal');
      this.askAgain();
    }
    this.isSaving = false;
  }
}
