/** @import { Argument, At, AudioClock, ChartSource, ConnectOptions, Entrance, Frame, OfflineOptions, Offsets, PlayerReport, Reply, SongTime, Sync } from '../types.js' */
/** @import { Backend, View } from './backend.js' */
/** @import { Command } from './command.js' */
import { checkOptions, numberIn } from '../checks.js';
import { TactusError } from '../error.js';
import { webSockets } from '../links/web_socket.js';
import { ClockLine } from '../time/clock_line.js';
import { fromMilliseconds, fromSeconds, furthestPosition } from '../time/units.js';
import { fastestPlayer, lastSecond, longestLeadIn } from '../verbs/limits.js';
import { checkedCommand } from './command.js';
import { Connection } from './connection.js';
import { OfflineClock } from './offline_clock.js';
import { Playhead } from './playhead.js';

/** @param {number} time */
const checkedTime = (time) => numberIn(time, 'a time of performance.now()', -1e12, 1e12);

/** What a game uses: one object to poll once a frame, with or without a daemon. */
export class Client {
  #backend;
  #playhead;
  /** @type {View} As of the last poll. */
  #view = { boot: 0n, clock: new ClockLine(), history: [], owedFrom: null, cues: [] };
  #closed = false;
  #issued = 0;
  /** @type {WeakMap<Promise<Reply>, number>} */
  #tickets = new WeakMap();

  /**
   * @protected
   * @param {Backend} backend
   */
  constructor(backend, counterPeriod = Infinity) {
    if (!backend?.view) throw new TactusError('make a client with Client.connect or Client.offline');
    this.#backend = backend;
    this.#playhead = new Playhead(counterPeriod);
  }

  /**
   * Returns at once, and keeps trying until a daemon answers.
   * @param {ConnectOptions} [options]
   */
  static connect(options = {}) {
    return new this(new Connection(options, webSockets));
  }

  /**
   * A clock with no daemon, which starts at the first poll.
   * @param {OfflineOptions} [options]
   */
  static offline(options = {}) {
    const clock = new OfflineClock(options);
    const period = options.resetCountersAfter;
    if (period == null) return new this(clock);
    return new this(clock, fromSeconds(numberIn(period, 'resetCountersAfter', 1e-9, furthestPosition)));
  }

  /**
   * Call once a frame.
   * @param {number} [now] It must not run backwards.
   * @returns {Frame}
   */
  poll(now = performance.now()) {
    this.#view = this.#backend.view(fromMilliseconds(checkedTime(now)));
    const frame = this.#playhead.poll(this.#view, now);
    this.#backend.forgetCues(this.#playhead.lastCue);
    return frame;
  }

  /**
   * Call once a frame, before `poll`, with the position that your own audio player gave at `now`. An offline
   * clock follows that player from then on, and a connected client leads its daemon.
   * @param {number | PlayerReport} report
   * @param {number} [now]
   * @returns {Reply | null} The answer to the latest report that has had one.
   */
  follow(report, now = performance.now()) {
    const { position, speed = null } = typeof report === 'object' && report ? report : { position: report };
    const checked = {
      position: fromSeconds(numberIn(position, "a player's position", -longestLeadIn, lastSecond)),
      speed: speed === null ? null : numberIn(speed, "a player's speed", 0, fastestPlayer),
    };
    return this.#backend.follow(checked, fromMilliseconds(checkedTime(now)), this.#playhead.heardAfter);
  }

  /**
   * The same for Web Audio, by what is at the speaker.
   * @param {AudioClock} context
   * @param {number | ((time: number) => number | PlayerReport)} song The context's time at which position 0
   *   sounds, as given to `start`; or the song's position at any time of the context.
   */
  followAudio(context, song) {
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    const said = typeof song === 'function' ? song(contextTime) : { position: contextTime - song, speed: 1 };
    // A context that is suspended, or has yet to sound, has no fresh time to give.
    if (context.state === 'running' && performanceTime > 0) return this.follow(said, performanceTime);
    return this.follow({ position: typeof said === 'number' ? said : said.position, speed: 0 });
  }

  /**
   * The song time of an input, from its own timestamp.
   * @param {number} stamp Such as `event.timeStamp`.
   * @returns {SongTime}
   */
  songTime(stamp) {
    return this.#playhead.songTime(this.#view, fromMilliseconds(checkedTime(stamp)));
  }

  /** @param {Offsets} offsets One that is left out becomes 0. */
  setOffsets(offsets) {
    this.#playhead.setOffsets(offsets);
  }

  resetCounters() {
    this.#playhead.counters.reset();
  }

  /** @returns {Sync} */
  sync() {
    return this.#backend.sync();
  }

  /**
   * Sends any verb of `tactus ctl`. Commands are taken once and in order, and none waits for the answer to
   * a slow one. The promise never rejects.
   * @param {string} verb
   * @param {readonly Argument[]} [args]
   * @param {At} [at]
   * @param {number} [stamp] The moment that a `tap` or a `downbeat` means to a daemon, such as `event.timeStamp`.
   * @returns {Promise<Reply>}
   */
  send(verb, args = [], at = 'once', stamp = performance.now()) {
    return this.#issue(() => checkedCommand(verb, args, at), stamp);
  }

  /** @type {(makeCommand: () => Command, stamp: number) => Promise<Reply>} */
  #issue(makeCommand, stamp) {
    const ticket = ++this.#issued;
    try {
      if (this.#closed) throw new TactusError('the client is closed');
      const reply = this.#backend.send(makeCommand(), fromMilliseconds(checkedTime(stamp)), ticket);
      this.#tickets.set(reply, ticket);
      return reply;
    } catch (error) {
      return Promise.resolve({ ok: false, text: /** @type {Error} */ (error).message });
    }
  }

  /**
   * Forgets a command, if it is still waiting.
   * @param {Promise<Reply>} sent The very promise that it gave.
   */
  cancel(sent) {
    return this.send('cancel', ['ticket', this.#tickets.get(sent) ?? this.#issued + 1]);
  }

  /**
   * Resumes after so many bars of count-in.
   * @param {number} bars
   */
  countIn(bars) {
    return this.send('play', [`count-in=${bars}`]);
  }

  /** @param {At} [at] */
  play(at) {
    return this.send('play', [], at);
  }

  /** @param {At} [at] */
  pause(at) {
    return this.send('pause', [], at);
  }

  /** @param {At} [at] */
  stop(at) {
    return this.send('stop', [], at);
  }

  /** @param {At} [at] */
  reset(at) {
    return this.send('reset', [], at);
  }

  /**
   * @param {number} position
   * @param {At} [at]
   */
  seek(position, at) {
    return this.send('seek', [position], at);
  }

  /**
   * @param {number} bpm
   * @param {At} [at]
   */
  setBpm(bpm, at) {
    return this.send('bpm', [bpm], at);
  }

  /**
   * @param {string | ChartSource} song A file, or for an offline clock a chart.
   * @param {At} [at]
   * @param {Entrance} [entrance]
   */
  load(song, at = 'once', entrance = {}) {
    return this.#issue(() => {
      checkOptions(entrance, ['start', 'countIn']);
      const isChart = typeof song === 'object' && song !== null;
      const words = [isChart ? 'a chart' : song];
      if (entrance.start != null) words.push(`start=${entrance.start}`);
      if (entrance.countIn != null) words.push(`count-in=${entrance.countIn}`);
      return { ...checkedCommand('load', words, at), chart: isChart ? song : undefined };
    }, performance.now());
  }

  /**
   * The charts that a file of the daemon's holds, by the names that `load` takes as `difficulty=NAME`.
   * @param {string} file
   * @returns {Promise<string[]>} It rejects with a `TactusError` if the daemon cannot tell.
   */
  async listDifficulties(file) {
    const { ok, text } = await this.send('difficulties', [file]);
    if (!ok) throw new TactusError(text);
    return JSON.parse(text).difficulties;
  }

  /** Leaves the daemon, and lets Node end. Commands that still wait for a reply fail. */
  close() {
    if (!this.#closed) this.#backend.close();
    this.#closed = true;
  }
}
