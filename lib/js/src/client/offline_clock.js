/** @import { Chart, ChartSource, OfflineOptions, Reply, Sync } from '../types.js' */
/** @import { Report } from '../chase/chase.js' */
/** @import { Timing } from '../transport/schedule.js' */
/** @import { Entrance, Load } from '../verbs/table.js' */
/** @import { Order } from '../verbs/verbs.js' */
/** @import { Command } from './command.js' */
import { makeChart } from '../chart/make_chart.js';
import { Chase } from '../chase/chase.js';
import { checkOptions, numberIn } from '../checks.js';
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { ClockLine } from '../time/clock_line.js';
import { fromSeconds, second } from '../time/units.js';
import { checkedDivisions } from '../timeline/division.js';
import { Metronome } from '../transport/metronome.js';
import { Schedule } from '../transport/schedule.js';
import { checkStart, metronome, songOf } from '../transport/song.js';
import { SongTransport } from '../transport/song_transport.js';
import { WaitingList } from '../transport/waiting_list.js';
import { longestLeadIn } from '../verbs/limits.js';
import { changesSource, isForTransport, parseOrder } from '../verbs/verbs.js';

const keptCues = 16_384;

const optionNames = [
  'chart',
  'bpm',
  'meter',
  'startDelay',
  'paused',
  'loop',
  'resetCountersAfter',
  'divisions',
  'readChart',
];

/** A backend with no daemon: a transport on the local clock. */
export class OfflineClock {
  #schedule;
  #settings;
  #readChart;
  /** The song, also while the metronome runs. */
  #chart;
  #metronome;
  /** @type {SongTransport | Metronome} */
  #transport;
  #chase;
  #waiting;
  /** @type {ClockLine | null} The schedule's clock reads 0 at the first poll or report. */
  #clock = null;
  #now = 0;
  #polled = false;
  /** @type {number | null} */
  #owedFrom = null;

  /** @param {OfflineOptions} options */
  constructor(options) {
    checkOptions(options, optionNames);
    this.#readChart = options.readChart;
    this.#chart = options.chart == null ? null : makeChart(options.chart);
    this.#metronome = metronome(options.bpm, options.meter);
    this.#settings = {
      paused: Boolean(options.paused),
      loop: Boolean(options.loop),
      startDelay: fromSeconds(
        numberIn(options.startDelay ?? 0, 'the start delay in seconds', 0, longestLeadIn),
      ),
    };
    this.#schedule = new Schedule(checkedDivisions(options.divisions));
    this.#chase = new Chase(this.#schedule);
    this.#waiting = new WaitingList(this.#schedule);
    this.#transport = this.#begin(this.#chart, this.#settings.paused, { now: 0, line: null });
  }

  /** @param {number} now */
  view(now) {
    const clock = (this.#clock ??= new ClockLine(now));
    this.#now = Math.max(this.#now, clock.forward(now));
    // A player may have begun just before the first poll.
    if (!this.#polled && this.#chase.leads) this.#owedFrom = -second;
    this.#polled = true;
    this.#advance();
    const { history, cues } = this.#schedule;
    return { boot: 0n, clock, history: history.slice(), owedFrom: this.#owedFrom, cues };
  }

  /** @param {number} last */
  forgetCues(last) {
    this.#schedule.forgetCues(last);
  }

  /** @type {(command: Command, given: number, ticket: number) => Promise<Reply>} */
  send(command, _given, ticket) {
    const now = this.#now;
    const order = parseOrder(command, ticket);
    const { value } = order;
    if (value.type === 'load') value.chart = this.#chartFor(value, command.chart);
    this.#check(order);
    // The newest word on what is to play wins.
    if (changesSource(order)) this.#waiting.forgetIf(changesSource);
    if (this.#waiting.mustWait(order)) this.#waiting.add(order, now);
    else this.#obey(order, { now, line: null });
    this.#advance();
    return Promise.resolve({
      ok: true,
      text: value.type === 'load' ? String(value.chart?.warnings.join('\n')) : '',
    });
  }

  /** @type {(report: Report, time: number, heardAfter: number) => Reply} */
  follow(report, time, heardAfter) {
    this.#hear(report, (this.#clock ??= new ClockLine(time)).forward(time), this.#now - heardAfter);
    return { ok: true, text: '' };
  }

  /** @returns {Sync} */
  sync() {
    return { lock: 'locked', roundTrip: 0, uncertainty: 0, driftPpm: 0, boot: '' };
  }

  close() {}

  /** @type {(load: Load, given?: ChartSource) => Chart} */
  #chartFor({ file, options, entrance }, given) {
    const source = given ?? this.#readChart?.(file, options);
    if (!source)
      throw new TactusError(
        `there is no chart for ${inQuotes(file)}: load the chart itself, or give the option readChart`,
      );
    const chart = makeChart(source);
    checkStart(songOf(chart), entrance.start);
    return chart;
  }

  /** @param {Order} order */
  #check(order) {
    const { value } = order;
    if (value.type === 'cancel' || value.type === 'position') return;
    this.#transport.check(order, this.#now);
    this.#waiting.checkRoom(order, this.#now);
    if (value.type === 'cue' && this.#schedule.cues.length >= keptCues)
      throw new TactusError('too many cues are waiting for a poll');
    if (value.type !== 'source' || value.name === 'metronome') return;
    if (value.name !== 'song') {
      throw new TactusError(
        "an offline clock's source is song or metronome; it follows a position whenever it is given one",
      );
    }
    if (!this.#chart) throw new TactusError('there is no song: load one first');
  }

  #advance() {
    const now = this.#now;
    this.#waiting.advance(now, (order, timing) => {
      this.#transport.check(order, now);
      this.#obey(order, timing);
    });
    (this.#chase.leads ? this.#chase : this.#transport).advance(now);
    if (this.#transport instanceof SongTransport) this.#transport.foresee(this.#waiting, now);
    this.#schedule.forgetPast(now);
  }

  /** @type {(order: Order, timing: Timing) => void} */
  #obey({ value }, timing) {
    if (value.type === 'stop') this.#waiting.clear();
    if (value.type === 'cue') {
      this.#schedule.fire(value.id, value.arguments, timing);
    } else if (value.type === 'load') {
      this.#load(value, timing);
    } else if (value.type === 'source') {
      const wantsSong = value.name === 'song';
      if (wantsSong !== this.#transport instanceof SongTransport)
        this.#transport = this.#begin(wantsSong ? this.#chart : null, false, timing);
    } else if (value.type === 'cancel') {
      this.#waiting.cancel(value);
    } else if (value.type === 'position') {
      this.#hear(value.report, this.#now, this.#now);
    } else {
      this.#transport.obey(value, timing);
    }
  }

  /** @type {(report: Report, time: number, given: number) => void} */
  #hear(report, time, given) {
    this.#chase.report(report, time, this.#polled ? given : -1);
  }

  /** @type {(load: Load, timing: Timing) => void} */
  #load({ chart = null, entrance }, timing) {
    const { state } = this.#schedule.newest;
    // A player that leads will start the new song too, unless there is a count-in to run first.
    const paused = this.#chase.leads
      ? entrance.countIn === 0
      : state === 'paused' || (state === 'stopped' && this.#settings.paused);
    this.#chart = chart;
    this.#transport = this.#begin(chart, paused, timing, entrance);
  }

  /**
   * Starts a song, or with none the metronome.
   * @type {(chart: Chart | null, paused: boolean, timing: Timing, entrance?: Entrance) => SongTransport | Metronome}
   */
  #begin(chart, paused, timing, entrance) {
    this.#waiting.forgetIf(isForTransport);
    if (!chart)
      return Metronome.takeOver(this.#schedule, { ...this.#settings, paused }, this.#metronome, timing);
    return new SongTransport(this.#schedule, this.#settings, songOf(chart)).start(paused, timing, entrance);
  }
}
