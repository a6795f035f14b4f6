// The source, play, pause, stop, loop and speed.
import { showDialog } from '../shared/dialog.js';
import { find, make, setText } from '../shared/dom.js';
import { NumberField } from '../shared/numbers.js';
import { button, isPressed, setPressed } from './buttons.js';
import { hasSong, isChasing, isHalted } from './desk.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */

const loopedBars = 4;
/** @type {[source: string, label: string][]} */
const followed = [
  ['position', 'A game or another player'],
  ['ltc', 'LTC, on the audio input'],
  ['mtc', 'MIDI timecode'],
  ['midi', 'MIDI clock'],
];

/**
 * From the line of the bar that is playing.
 * @param {Frame} frame
 * @param {number} length
 */
function nextBars({ tempo, beat, beatInBar }, length) {
  const first = beat - beatInBar;
  let last = first;
  for (let bar = 0; bar < loopedBars; ++bar) last += tempo.placeOf(last).beatsInBar;
  return [tempo.positionAt(first), Math.min(tempo.positionAt(last), length)];
}

/** @param {Desk} desk */
function setUpSources(desk) {
  /** @type {(source: string, label: string) => Promise<boolean>} */
  const change = async (source, label) =>
    source !== desk.status.source &&
    (await desk.confirm(`Change the source to ${label}?`, 'Change')) &&
    desk.send('source', source);
  for (const choice of find('#sources').querySelectorAll('button')) {
    if (!choice.value) continue;
    choice.onclick = () => change(choice.value, choice.textContent ?? '');
    desk.watch((status) => setPressed(choice, status.source === choice.value));
  }
  const follow = button('#follow', () => {
    const choices = followed.map(([source, label]) => {
      const onclick = () => {
        dialog.close();
        change(source, label);
      };
      return make('button', { onclick, ariaPressed: String(source === desk.status.source) }, label);
    });
    const dialog = showDialog(
      'Follow',
      'choices',
      ...choices,
      make('button', { onclick: () => dialog.close() }, 'Cancel'),
    );
  });
  desk.watch((status) => setPressed(follow, isChasing(status)));
}

/** @param {Desk} desk */
function setUpButtons(desk) {
  /** @type {(verb: string, question: string, yes: string) => Promise<boolean>} */
  const interrupt = async (verb, question, yes) => (await desk.confirm(question, yes)) && desk.send(verb);
  const play = button('#play', () =>
    isHalted(desk.status.state) ? desk.send('play') : interrupt('pause', 'Pause the music?', 'Pause'),
  );
  const stop = button('#stop', () => interrupt('stop', 'Stop the music?', 'Stop'));
  const reset = button('#reset', () => interrupt('reset', 'Go back to the start?', 'Restart'));
  const loop = button('#loop', () => desk.send('loop', isPressed(loop) ? 'off' : 'on'));
  const loopBars = button('#loop-bars', async () => {
    if (isPressed(loopBars)) return desk.send('loop', 'off');
    const agreed = await desk.confirm(`Loop ${loopedBars} bars from here?`, 'Loop');
    return agreed && desk.send('loop', ...nextBars(desk.frame, desk.status.length ?? Infinity));
  });

  desk.watch((status) => {
    const song = hasSong(status);
    const halted = isHalted(status.state);
    play.disabled = status.source === 'song' && !song;
    stop.disabled = status.state === 'stopped' && !status.loading;
    reset.disabled = Boolean(status.locked) || (!song && status.source !== 'metronome');
    loop.disabled = loopBars.disabled = !song;
    play.classList.toggle('primary', halted);
    setText(find('span', play), halted ? 'Play' : 'Pause');
    const whole = status.loop !== null && status.loop[0] <= 0 && status.loop[1] === status.length;
    setPressed(loop, whole);
    setPressed(loopBars, status.loop !== null && !whole);
  });
}

/** @param {Desk} desk */
function setUpSpeed(desk) {
  const range = { low: 50, high: 200, what: 'a speed in per cent' };
  const speed = new NumberField(find('#speed'), range, async (percent) => {
    if (await desk.confirm(`Play at ${percent}% of the speed?`, 'Change speed'))
      await desk.send('speed', percent / 100);
  });
  const keepPitch = button('#keep-pitch', () => desk.send('keep-pitch', isPressed(keepPitch) ? 'off' : 'on'));
  desk.watch((status) => {
    find('#practice').hidden = !hasSong(status);
    speed.show(Math.round(status.speed * 1000) / 10);
    setPressed(keepPitch, status.keep_pitch);
  });
}

/** @param {Desk} desk */
export function setUpTransport(desk) {
  setUpSources(desk);
  setUpButtons(desk);
  setUpSpeed(desk);
}
