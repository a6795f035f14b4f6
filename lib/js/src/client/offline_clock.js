/** @import { OfflineOptions, Sync } from '../types.js' */
/** @import { Command } from './command.js' */
import { makeChart } from '../chart/chart.js';
import { checkOptions, numberIn } from '../checks.js';
import { ClockLine } from '../time/clock_line.js';
import { fromSeconds } from '../time/units.js';
import { checkedDivisions } from '../timeline/division.js';
import { Schedule } from '../transport/schedule.js';
import { metronome, songOf } from '../transport/song.js';
import { longestLeadIn, Transport } from '../transport/transport.js';

const optionNames = [
  'chart',
  'bpm',
  'meter',
  'startDelay',
  'paused',
  'loop',
  'resetCountersAfter',
  'divisions',
];

/** A source with no daemon: a transport on the local clock. */
export class OfflineClock {
  #schedule = new Schedule();
  #transport;
  /** @type {ClockLine | null} The schedule's clock reads 0 at the first poll. */
  #clock = null;
  #now = 0;

  /** @param {OfflineOptions} options */
  constructor(options) {
    checkOptions(options, optionNames);
    const song =
      options.chart == null ? metronome(options.bpm, options.meter) : songOf(makeChart(options.chart));
    this.#transport = new Transport(this.#schedule, song, {
      paused: Boolean(options.paused),
      loop: Boolean(options.loop),
      startDelay: fromSeconds(
        numberIn(options.startDelay ?? 0, 'the start delay in seconds', 0, longestLeadIn),
      ),
      divisions: checkedDivisions(options.divisions),
    });
  }

  /** @param {number} now */
  view(now) {
    const clock = (this.#clock ??= new ClockLine(now));
    this.#now = Math.max(this.#now, clock.forward(now));
    this.#transport.advance(this.#now);
    return { boot: 0n, clock, history: this.#schedule.history.slice(), cues: this.#schedule.cues };
  }

  /** @param {Command} command */
  send(command) {
    this.#transport.obey(command, this.#now);
    return Promise.resolve({ ok: true, text: '' });
  }

  /** @returns {Sync} */
  sync() {
    return { lock: 'locked', roundTrip: 0, uncertainty: 0, driftPpm: 0, boot: '' };
  }

  close() {}
}
