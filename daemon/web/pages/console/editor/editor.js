// The cue editor, on the song that the daemon has loaded. The daemon plays it, and saves the chart.
import { asSentence, find, setText } from '../../shared/dom.js';
import { notify } from '../../shared/notice.js';
import { clockText } from '../../shared/numbers.js';
import { button, pad, setPressed } from '../buttons.js';
import { isHalted } from '../desk.js';
import { ask } from '../guard.js';
import { chooseAndLoad } from '../songs.js';
import { SongDocument } from './document.js';
import { setUpInspector } from './inspector.js';
import { Painter } from './painter.js';
import { followPointers } from './pointers.js';
import { withCue } from './sheet.js';
import { View } from './view.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Desk } from '../desk.js' */
/** @import { Grid } from './grid.js' */
/** @import { EditedCue } from './sheet.js' */

const firstPixelsASecond = 48;

export class Editor {
  view = new View();
  /** What a drag on the waveform does. */
  drag = 'scroll';
  /** New cues get it, so that many of a kind can be tapped in. */
  lastName = 'cue';
  /** Where the music is, or would start. */
  place = 0;
  #desk;
  /** @type {HTMLCanvasElement[]} */
  #canvases = [find('#waves canvas'), find('#overview')];
  #painters = this.#canvases.map((canvas) => new Painter(canvas));
  #overviewHeight = 1;
  #showFields;
  /** @type {unknown[]} */
  #painted = [];
  /** Whether the view turns the page when the music leaves it. */
  #follows = true;
  /** Whether the operator has agreed that the editor moves the music. */
  #hasMusic = false;
  /** @type {number | null} Where a click has sent the music, until it is there. */
  #sought = null;
  /** @type {number | null} Of a range that is being tapped in. */
  #rangeStart = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.song = new SongDocument(desk, (length) => {
      this.view.length = length;
      this.view.show(-1, Math.max(innerWidth / firstPixelsASecond, 10));
      [this.#follows, this.#rangeStart] = [true, null];
    });
    this.#showFields = setUpInspector(this);
    followPointers(this, this.#canvases[0], this.#canvases[1]);
    new ResizeObserver(() => {
      const [waves, overview] = this.#canvases;
      Object.assign(this.view, { width: waves.clientWidth || 1, height: waves.clientHeight || 1 });
      this.#overviewHeight = overview.clientHeight;
    }).observe(this.#canvases[0]);
    addEventListener('hashchange', () => {
      this.#hasMusic = false;
      this.song.askAgain();
    });
    this.#setUpButtons();
  }

  get sheet() {
    return this.song.sheet;
  }

  /** Whether the daemon's timeline is this song's. */
  get #isHeard() {
    return this.song.isLoaded && this.#desk.status.source === 'song';
  }
  get #isPlaying() {
    return this.#isHeard && !isHalted(this.#desk.frame.state);
  }

  #setUpButtons() {
    const { view, song } = this;
    const mayDrop = async () => this.sheet.isSaved || ask('Drop the cues that are not saved?', 'Drop them');
    button('#edit-songs', async () => {
      if (!(await mayDrop()) || !(await chooseAndLoad(this.#desk, { paused: true }))) return;
      this.sheet.markSaved(this.sheet.now);
      song.askAgain();
    });
    button('#edit-note button', async () => (song.isLoaded || (await mayDrop())) && song.takeOther());
    button('#undo', () => this.sheet.undo());
    button('#redo', () => this.sheet.redo());
    button('#edit-save', () => song.save());
    button('#edit-play', async () => {
      if (!this.#isPlaying) return this.moveTo(this.place, true);
      return (await this.#takeMusic()) && this.#desk.send('pause');
    });
    pad('#add-cue', (stamp) => this.add(this.snap(this.placeAt(stamp)), null));
    pad('#add-range', (stamp) => this.#markRange(this.snap(this.placeAt(stamp))));
    const centre = () => (view.has(this.place) ? this.place : view.from + view.span / 2);
    button('#zoom-in', () => view.zoom(2, centre()));
    button('#zoom-out', () => view.zoom(0.5, centre()));
    button('#zoom-all', () => view.show(-Infinity, Infinity));
  }

  /** Where the music was at that moment. @param {number} stamp */
  placeAt(stamp) {
    return this.#isPlaying && this.#sought === null ? this.#desk.client.songTime(stamp).position : this.place;
  }

  /** @param {number} time */
  snap(time) {
    const { value } = /** @type {HTMLSelectElement} */ (find('#snap'));
    const snapped = this.sheet.now.grid.snap(Math.min(Math.max(time, 0), this.view.length), value);
    // A cue before the song's start would never fire.
    return Math.max(snapped, 0);
  }

  /** @param {number} time */
  barAfter(time) {
    const { map } = this.sheet.now.grid;
    const beat = map.beatsAt(time);
    return map.positionAt(beat + map.placeOf(beat + 1e-6).beatsInBar);
  }

  /** @type {(time: number, end: number | null) => EditedCue} */
  newCue(time, end) {
    return { time, end, id: this.lastName, words: '' };
  }

  /** @type {(time: number, end: number | null) => void} */
  add(time, end) {
    const { now } = this.sheet;
    const cue = this.newCue(time, end);
    const twin = now.cues.find(
      (other) =>
        other.id === cue.id && !other.words && other.end === end && Math.abs(other.time - time) < 1e-6,
    );
    // A second tap on one beat would fire the cue twice.
    if (twin) this.sheet.select(twin);
    else this.sheet.change(withCue(now, null, cue));
  }

  askForName() {
    this.#showFields();
    /** @type {HTMLInputElement} */ (find('#cue-name')).select();
  }

  /** As the song plays, one press starts a range and the next ends it. @param {number} time */
  #markRange(time) {
    const start = this.#rangeStart;
    this.#rangeStart = start === null && this.#isPlaying ? time : null;
    if (this.#rangeStart === null)
      this.add(start ?? time, start !== null && time > start ? time : this.barAfter(start ?? time));
  }

  /** @type {(make: () => Grid, isDrag?: boolean) => void} */
  changeGrid(make, isDrag = false) {
    try {
      const version = { ...this.sheet.now, grid: make() };
      if (isDrag) this.sheet.now = version;
      else this.sheet.change(version);
    } catch (error) {
      notify(`${/** @type {Error} */ (error).message}. Nothing was changed.`, 'refusal');
    }
  }

  /** The operator scrolls, and the view no longer runs after the music. @param {number} from */
  look(from) {
    this.view.show(from);
    this.#follows = false;
  }

  async #takeMusic() {
    this.#hasMusic ||= await this.#desk.confirm('The music is running. Let the editor move it?', 'Yes, edit');
    return this.#hasMusic;
  }

  /** @type {(time: number, plays: boolean) => Promise<void>} */
  async moveTo(time, plays) {
    const target = Math.min(Math.max(time, 0), this.song.opened?.length ?? 0);
    if (!this.song.isLoaded || (!plays && !this.#isHeard)) {
      this.place = target;
      return;
    }
    if ((!plays && this.#isPlaying) || !(await this.#takeMusic())) return;
    [this.#sought, this.#follows] = [target, true];
    const desk = this.#desk;
    if (desk.status.source !== 'song') await desk.send('source', 'song');
    if ((await desk.send('seek', Math.min(target, desk.status.length ?? target))) && plays)
      await desk.send('play');
    // The change takes effect after its lead.
    setTimeout(() => this.#sought === target && (this.#sought = null), (desk.status.lead_ms ?? 0) + 30);
  }

  #showFile() {
    const { opened, other, fault, isLoaded, isSaving, waveform } = this.song;
    const { sheet } = this;
    for (const part of document.querySelectorAll('.needs-song')) part.toggleAttribute('hidden', !opened);
    setText(find('#edit-title'), opened?.title ?? 'No song');
    const state = isSaving
      ? 'saving…'
      : !sheet.isSaved
        ? 'changes not saved'
        : opened?.version
          ? 'saved'
          : 'not made yet';
    const reading =
      waveform.progress < 1 ? ` · reading the audio, ${Math.floor(waveform.progress * 100)}%` : '';
    const about = opened?.file ? `${opened.file} · ${state}${reading}` : '';
    setText(find('#edit-file'), opened ? about : 'Choose a song, to mend its grid and give it cues.');
    const conflict = isLoaded
      ? `${opened?.file} was changed elsewhere. Open it again; Undo then brings your version back.`
      : 'The daemon has another song now. Load this one again to save it.';
    const note =
      fault ||
      (other
        ? conflict
        : opened?.refusal
          ? `This cannot be saved: ${opened.refusal}.`
          : (opened?.notes.join(' ') ?? ''));
    find('#edit-note').hidden = !note;
    setText(find('#edit-note span'), asSentence(note));
    find('#edit-note button').hidden = !other;
    setText(find('#edit-note button'), isLoaded ? 'Open it again' : 'Edit that one');
    find('#undo').toggleAttribute('disabled', !sheet.canUndo);
    find('#redo').toggleAttribute('disabled', !sheet.canRedo);
    // It works also when all is saved, since a field may hold an edit until it is left.
    find('#edit-save').toggleAttribute('disabled', Boolean(opened?.refusal));
    find('#edit-save').classList.toggle('primary', !sheet.isSaved || !opened?.version);
    find('#edit-play').toggleAttribute('disabled', !isLoaded);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { view, song } = this;
    song.follow();
    this.#showFile();
    if (!song.opened) return;
    if (song.isLoaded) song.waveform.fetchNear(view.from + view.span / 2);
    if (this.#isHeard) this.place = this.#sought ?? frame.position;
    if (this.#follows && this.#isPlaying) view.reveal(this.place);
    const { now } = this.sheet;
    const { bar, beatInBar } = now.grid.map.placeOf(now.grid.map.beatsAt(this.place + 1e-4));
    setText(find('#edit-place'), `${clockText(this.place, 2)}  ${bar < 0 ? bar : bar + 1}·${beatInBar + 1}`);
    setText(find('#edit-play'), this.#isPlaying ? 'Pause' : 'Play');
    setText(find('#add-range'), this.#rangeStart === null ? 'Add range' : 'End range');
    setPressed(find('#add-range'), this.#rangeStart !== null);
    find('#playhead').style.transform = `translateX(${view.xOf(this.place).toFixed(1)}px)`;
    this.#showFields();

    const looks = [
      now,
      song.waveform,
      song.waveform.revision,
      view.from,
      view.span,
      view.width,
      view.height,
      devicePixelRatio,
    ];
    if (looks.every((part, index) => part === this.#painted[index])) return;
    this.#painted = looks;
    this.#painters[0].paint(now, song.waveform, view);
    this.#painters[1].paintOverview(now, song.waveform, view, this.#overviewHeight);
  }
}
