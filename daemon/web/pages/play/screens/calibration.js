// Finds the player's offsets from taps: by ear to the daemon's music, then by eye to a silent clock.
import { Calibrator, Client } from '/tactus/index.js';
import { clamp } from '/tactus/time/units.js';

import { find, setAttribute, setText } from '../../shared/dom.js';
import { notify } from '../../shared/notice.js';
import { NumberField } from '../../shared/numbers.js';
import { changeSettings, settings } from '../settings.js';
import { teal } from '../stage/paint.js';
import { showHistogram } from './histogram.js';
import { errorText } from './text.js';

/** @import { Frame } from '/tactus/index.js' */

const senses = /** @type {const} */ (['audio', 'visual']);
const instructions = {
  audio: 'Listen, and tap on every beat of the music: on the pad, or with Space or any letter.',
  visual: 'Do this second. Pay no heed to the music, and tap each time the ball lands on the line.',
};
const largestOffset = 2;
const [screen, pad, track, ball, demo] = ['#calibration', '#pad', '#track', '#ball', '#pad .demo'].map((id) =>
  find(id),
);
const choices = [...find('#senses').querySelectorAll('button')];
/** @type {HTMLButtonElement} */
const apply = find('#apply');
const offsets = { low: -1000 * largestOffset, high: 1000 * largestOffset, what: 'an offset in ms' };

export class Calibration {
  #client;
  #silent = Client.offline({ bpm: 80 });
  /** @type {typeof senses[number]} */
  #sense = 'audio';
  #calibrator = new Calibrator();
  #fields = senses.map(
    (sense) => new NumberField(find(`#${sense}`), offsets, (ms) => this.#set(sense, ms / 1000)),
  );
  /** @type {{error: number, colour: string}[]} */
  #taps = [];
  /** @type {string | null} What the taps show, once there are enough. */
  #verdict = null;
  /** @type {Record<typeof senses[number], Frame> | null} Of both clocks, since a tap can follow a switch at once. */
  #frames = null;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    senses.forEach((sense, index) => {
      choices[index].onclick = () => this.begin(sense);
    });
    find('#retry').onclick = () => this.begin(this.#sense);
    apply.onclick = () => {
      notify('the offset is set');
      this.#set(
        this.#sense,
        Math.round((settings[this.#sense] + (this.#calibrator.suggest().change ?? 0)) * 1000) / 1000,
      );
    };
    pad.addEventListener('pointerdown', (event) => event.target === demo || this.#tap(event.timeStamp));
    addEventListener('keydown', (event) => {
      // On a button, Space still presses it.
      const isTap =
        event.code.startsWith('Key') ||
        (event.code === 'Space' && !(event.target instanceof HTMLButtonElement));
      const isTyping =
        event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey;
      if (screen.hidden || !isTap || isTyping) return;
      event.preventDefault();
      if (!event.repeat) this.#tap(event.timeStamp);
    });
    this.#setOffsets();
  }

  /** @param {typeof senses[number]} sense */
  begin(sense) {
    this.#sense = sense;
    this.#forgetTaps();
    for (const choice of choices) setAttribute(choice, 'aria-pressed', choice.value === sense);
    setText(find('#instruction'), instructions[sense]);
    track.hidden = sense === 'audio';
    screen.focus();
  }

  /** @param {Frame} frame Of the daemon. */
  show(frame) {
    this.#frames = { audio: frame, visual: this.#silent.poll(frame.time) };
    const { beatPhase, input } = this.#frames[this.#sense];
    ball.style.translate = `0 ${(2 * beatPhase - 1) ** 2 * (track.clientHeight - ball.clientHeight)}px`;
    demo.hidden = input.playing;
    const progress = this.#taps.length === 0 ? 'Tap here' : 'Keep tapping';
    setText(find('#advice'), this.#verdict ?? (input.playing ? progress : 'This needs music with a beat.'));
  }

  /** At once, and not with the next frame: until then, Apply would offer what is no longer there. */
  #showTaps() {
    const { change, refusal } = this.#calibrator.suggest();
    const count = this.#calibrator.taps();
    const enough = count >= Calibrator.fewestTaps;
    apply.disabled = change === null;
    setText(find('#taps'), enough ? `${count} taps` : `${count} / ${Calibrator.fewestTaps}`);
    const verdict = change === null ? `Start over: ${refusal}.` : `You tap ${errorText(change)}.`;
    this.#verdict = enough ? verdict : null;
    showHistogram(find('#tap-errors'), this.#taps, 0.15);
  }

  /** @param {number} stamp */
  #tap(stamp) {
    const client = this.#sense === 'audio' ? this.#client : this.#silent;
    const error = this.#frames && this.#calibrator.tap(this.#frames[this.#sense], client.songTime(stamp));
    if (error !== null) this.#taps.push({ error, colour: teal });
    this.#showTaps();
  }

  /** @type {(sense: typeof senses[number], seconds: number) => void} */
  #set(sense, seconds) {
    changeSettings({ [sense]: clamp(seconds, -largestOffset, largestOffset) });
    this.#setOffsets();
    this.#forgetTaps();
  }

  #setOffsets() {
    const { audio, visual } = settings;
    for (const client of [this.#client, this.#silent]) client.setOffsets({ audio, visual });
    senses.forEach((sense, index) => this.#fields[index].show(settings[sense] * 1000));
  }

  #forgetTaps() {
    this.#calibrator = new Calibrator();
    this.#taps = [];
    this.#showTaps();
  }
}
