// Which round is on, and what has become of it.
import { isConnected } from '../../shared/connection.js';
import { clockText } from '../../shared/numbers.js';
import { settings } from '../settings.js';
import { isTicking } from '../song.js';
import { BeatRound } from './beat_round.js';
import { ChartRound } from './chart_round.js';
import { cutAt, keep } from './results.js';

/** @import { Frame, Judgement, ReplayRow, State, Sync } from '/tactus/index.js' */
/** @import { Song } from '../song.js' */
/** @import { Round } from './round.js' */

/** In ms: how long a chart may be on its way before the game makes its own notes. */
const chartPatience = 400;
/** In ms: inputs that lag still count after the end, and the last hits are seen. */
const afterglow = 900;
/** In seconds: a client says that the daemon is away at most this long after its end. */
const unnoticed = 3.5;
/** In ms: a round waits this long for a daemon that is away. */
const daemonPatience = 8000;
const newsMs = 3000;
/** In seconds. A shorter jump is only a correction. */
const shortestSeek = 0.25;

const lostDaemon = 'the daemon was lost';

export class Game {
  /** @type {Round | null} Runs also while nobody plays, to be seen behind the menu. */
  round = null;
  joined = false;
  /** @type {Set<number>} The lanes with a hold under way. */
  holding = new Set();
  #song;
  #title = '';
  #boot = '';
  /** @type {State | null} */
  #state = null;
  /** @type {number | null} */
  #withoutNotesSince = null;
  #lastMoved = 0;
  /** The time of the frame in which the music last began or went on. */
  #runningSince = Infinity;
  /** When the player asked to join, until the next round opens. */
  #asked = Infinity;
  /** Of the round that is on. */
  #soFar = { hasRun: false, hasPress: false, place: 0, gap: '' };
  /** @type {{time: number, replay: ReplayRow[] | null} | null} While the daemon is away: the round as it stood. */
  #lost = null;
  #news = { text: '', until: 0 };
  /** Whether a result has been kept since the player joined. */
  #hasKept = false;

  /** @param {Song} song */
  constructor(song) {
    this.#song = song;
  }

  /** What has just happened to the music, for the player. @param {Frame} frame */
  newsAt(frame) {
    return frame.time < this.#news.until ? this.#news.text : '';
  }

  /**
   * Music that starts after `asked` is played from its first note, however late the page learns of it.
   * @param {number} asked The time of the last frame before the player asked.
   */
  join(asked) {
    this.#close('you started over');
    this.#asked = asked;
    this.#news.until = 0;
    [this.joined, this.#hasKept] = [true, false];
  }

  /** Returns whether there is a new result. */
  leave() {
    this.#close(
      this.#lost
        ? lostDaemon
        : this.round?.over
          ? this.#soFar.gap || 'the music was stopped'
          : 'you left the round',
    );
    const hasKept = this.joined && this.#hasKept;
    this.joined = false;
    return hasKept;
  }

  /** Whether the player's round has been over for long enough to leave it. @param {Frame} frame */
  isFinished(frame) {
    if (!this.joined) return false;
    if (this.#lost) return this.#soFar.hasPress && frame.time - this.#lost.time > daemonPatience;
    return this.#soFar.hasRun && Boolean(this.round?.over) && frame.time - this.#lastMoved > afterglow;
  }

  /** @type {(lane: number, down: boolean, time: import('/tactus/index.js').SongTime, frame: Frame) => void} */
  input(lane, down, time, frame) {
    if (!this.joined || !this.round || this.#lost) return;
    this.#soFar.hasPress ||= down && time.playing;
    this.round.input(lane, down, time, frame);
  }

  /**
   * @param {Frame} frame
   * @param {Sync} sync
   * @returns {Judgement[]} What has changed for the player.
   */
  update(frame, sync) {
    const afresh = this.#startsAfresh(frame);
    if (frame.events.some(({ type }) => type === 'state')) this.#state = frame.state;
    if (!isTicking(frame.state)) this.#runningSince = Infinity;
    else if (afresh || this.#runningSince === Infinity) this.#runningSince = frame.time;
    this.#followDaemon(frame, sync);
    this.#followMusic(frame, afresh);
    const hasNotes = this.#song.notesOf(frame) || this.#song.heard.applies;
    this.#withoutNotesSince = hasNotes ? null : (this.#withoutNotesSince ?? frame.time);
    this.round ??= this.#open(frame, afresh);
    // Notes that are still being made may come at any point of the music.
    if (this.round || this.#song.heard.applies) this.#asked = Infinity;
    if (!this.round) return [];

    const isSeen = !this.#lost && !document.hidden;
    const changed = this.round.update(frame, isSeen);
    if (!isSeen) this.#soFar.gap ||= 'some notes could not be shown';
    if (!this.round.over) this.#lastMoved = frame.time;
    this.#soFar.hasRun ||= !this.round.over;
    this.#soFar.place = this.round.timeOf(frame.input.position, frame);
    this.#title = this.#song.titleOf(frame);
    for (const { note, outcome } of changed) {
      if (note.kind === 'hold' && outcome === 'holding') this.holding.add(note.lane);
      else if (note.kind === 'hold') this.holding.delete(note.lane);
    }
    return this.joined && !this.#lost ? changed : [];
  }

  /** The music may have ended with the daemon, some time before the page could tell. */
  #replayUntilLoss() {
    const { round } = this;
    return (
      round &&
      cutAt(round.judge.replay(), this.#soFar.place - unnoticed * round.speed, round.judge.judgements())
    );
  }

  /** @type {(frame: Frame, sync: Sync) => void} */
  #followDaemon(frame, sync) {
    const isAnother = sync.boot !== this.#boot && this.#boot !== '';
    if (isAnother || (sync.boot && !isConnected(sync)))
      this.#lost ??= { time: frame.time, replay: this.#replayUntilLoss() };
    if (isAnother) this.#interrupt(frame, lostDaemon, 'The daemon has started again');
    if (isConnected(sync)) this.#lost = null;
    this.#boot = sync.boot;
  }

  /** @type {(frame: Frame, afresh: boolean) => void} */
  #followMusic(frame, afresh) {
    const { round } = this;
    const isRenamed = afresh && this.#song.titleOf(frame) !== this.#title;
    if (round && (isRenamed || !round.fits(frame)))
      return this.#interrupt(frame, 'another song began', 'Another song');
    if (afresh) return this.#interrupt(frame, 'the song was started again', 'The song starts again');
    if (round?.over && isTicking(frame.state) && !this.joined) return this.#close('');
    const seek = frame.events.findLast(
      ({ type, pass, state, position, end, from }) =>
        type === 'jump' &&
        pass === 0 &&
        state !== 'stopped' &&
        Math.abs((end ?? position) - from) > shortestSeek,
    );
    if (!seek || !this.#soFar.hasRun || !frame.chart) return;
    this.#soFar.gap = 'the song jumped';
    this.#announce(frame, `The song jumps to ${clockText(seek.end ?? seek.position)}`);
  }

  /** @type {(frame: Frame, text: string) => void} */
  #announce({ time }, text) {
    this.#news = { text, until: time + newsMs };
  }

  /** @type {(frame: Frame, cause: string, news: string) => void} */
  #interrupt(frame, cause, news) {
    const { hasRun, hasPress } = this.#soFar;
    this.#close(cause);
    if (hasRun) this.#announce(frame, hasPress ? `${news}. Your result so far is kept.` : news);
  }

  /** Whether this frame begins a song, or begins it again. @param {Frame} frame */
  #startsAfresh(frame) {
    let afresh = false;
    let before = this.#state;
    for (const { type, state, pass, position, end } of frame.events) {
      afresh ||= type === 'jump' && pass === 0 && (end ?? position) <= 0 && state !== 'stopped';
      afresh ||= type === 'state' && state !== 'stopped' && before === 'stopped';
      if (type === 'state') before = state;
    }
    return afresh;
  }

  /** @type {(frame: Frame, afresh: boolean) => Round | null} */
  #open(frame, afresh) {
    const chart = this.#song.notesOf(frame);
    const joinsLate = this.joined && !afresh && this.#runningSince <= this.#asked;
    if (joinsLate && chart) this.#soFar.gap = 'you joined in the middle';
    if (chart) return new ChartRound(chart, this.#song, settings.rules, joinsLate);
    const waited = frame.time - (this.#withoutNotesSince ?? frame.time) >= chartPatience;
    return waited && frame.input.playing ? new BeatRound(frame, this.#song, settings.rules) : null;
  }

  /** A round with no press has no result. @param {string} cause Of its end, if that is early. */
  #close(cause) {
    const { round } = this;
    const isJudged = round?.judge.judgements().some(({ outcome }) => outcome !== 'pending');
    if (round && this.joined && this.#soFar.hasPress && isJudged) {
      const { judge, chart } = round;
      const partial = round.isWhole && !this.#lost ? '' : cause;
      keep({
        title: this.#title,
        chart,
        ruleSet: judge.rules().name,
        replay: this.#lost?.replay ?? judge.replay(),
        partial,
      });
      this.#hasKept = true;
    }
    if (this.#lost) this.#lost.replay = null;
    this.round = null;
    this.#soFar = { hasRun: false, hasPress: false, place: 0, gap: '' };
    this.holding.clear();
  }
}
