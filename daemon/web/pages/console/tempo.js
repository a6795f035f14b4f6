// Tap and the corrections. Each does what suits the source, or is disabled.
import { isTicking } from '/tactus/timeline/timeline.js';

import { find, setText } from '../shared/dom.js';
import { NumberField } from '../shared/numbers.js';
import { button, isPressed, pad, setPressed } from './buttons.js';
import { hasSong, isChasing } from './desk.js';

/** @import { Desk } from './desk.js' */

const nudgeMs = 10;
/** @type {Record<string, string>} */
const hints = {
  none: 'Choose a song or another source.',
  audio: 'A new tempo redraws this song’s grid. To tap, choose Metronome or Listen.',
  chart: 'A new tempo changes this song’s speed. To tap, choose Metronome or Listen.',
  metronome: 'Tap twice or more to set the tempo and the phase.',
  listen: 'Tap four times or more to correct the tempo and the phase.',
  recognised: 'The recognised song gives the beat. To correct it by hand, press Wrong song.',
  link: 'Link peers set the tempo.',
  position: 'Another machine says where the song is, and the chart gives the tempo.',
};

/** What decides the tempo. @param {Desk} desk */
function keeperOf({ status, frame: { chart } }) {
  if (isChasing(status)) return 'position';
  if (status.recognised) return 'recognised';
  if (status.source !== 'song') return status.source;
  if (!hasSong(status)) return 'none';
  // A chart that is still on its way may well have notes.
  return !chart || (chart.hasTempo && chart.notes.length + chart.cues.length > 0) ? 'chart' : 'audio';
}

/** @param {Desk} desk */
export function setUpTempo(desk) {
  /**
   * A new tempo is heard only where it changes a song's speed.
   * @param {number} bpm
   */
  const mayPlayAt = async (bpm) =>
    keeperOf(desk) !== 'chart' ||
    desk.confirm(`Play the song at ${Number(bpm.toFixed(1))} BPM?`, 'Change speed');
  /** @param {number} bpm */
  const setBpm = async (bpm) => (await mayPlayAt(bpm)) && desk.send('bpm', bpm);
  /** @type {(verb: string, factor: number) => Promise<boolean>} */
  const scale = async (verb, factor) => (await mayPlayAt(desk.status.bpm * factor)) && desk.send(verb);
  /** @type {(selector: string, verb: string) => HTMLButtonElement} */
  const toggle = (selector, verb) =>
    button(selector, () => desk.send(verb, isPressed(find(selector)) ? 'off' : 'on'));

  const tap = pad('#tap', (stamp) => desk.mark('tap', stamp));
  const dockTap = pad('#dock-tap', (stamp) => desk.mark('tap', stamp));
  const phase = [
    pad('#downbeat', (stamp) => desk.mark('downbeat', stamp)),
    button('#earlier', () => desk.send('nudge', -nudgeMs)),
    button('#later', () => desk.send('nudge', nudgeMs)),
  ];
  const octave = [button('#halve', () => scale('halve', 0.5)), button('#double', () => scale('double', 2))];
  const click = toggle('#click', 'click');
  const hold = toggle('#hold', 'hold');
  const auto = button('#auto', () => desk.send('auto'));

  /** @type {HTMLInputElement} */
  const field = find('#set-bpm input');
  const number = new NumberField(field, { low: 1, high: 1000, what: 'a tempo' }, setBpm, { waits: true });
  const set = button('#set-bpm button', () => number.commit());

  desk.watch((status) => {
    const keeper = keeperOf(desk);
    const listening = keeper === 'listen';
    const ticking = isTicking(status.state);
    dockTap.disabled = tap.disabled = !listening && keeper !== 'metronome';
    field.disabled = set.disabled =
      tap.disabled && (Boolean(status.locked) || !['audio', 'chart'].includes(keeper));
    for (const control of phase) control.disabled = tap.disabled || !ticking;
    for (const control of octave) control.disabled = field.disabled || (listening && !ticking);
    click.hidden = status.source === 'listen';
    hold.hidden = auto.hidden = !click.hidden;
    hold.disabled = !listening || (!ticking && !status.hold);
    setPressed(click, status.click);
    setPressed(hold, status.hold);
    setText(find('#tempo-hint'), hints[keeper]);
  });
}
