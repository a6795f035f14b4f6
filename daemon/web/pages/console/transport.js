// The source, play, pause, stop, seek and loop.
import { find, setAttribute, setText } from '../shared/dom.js';
import { button, isPressed, setPressed } from './buttons.js';
import { hasSong, isChasing, isHalted } from './desk.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */

const loopedBars = 4;
const seekKeys = new Map([
  ['ArrowLeft', -5],
  ['ArrowDown', -5],
  ['ArrowRight', 5],
  ['ArrowUp', 5],
]);

/** @param {number} seconds */
function clockText(seconds) {
  const whole = Math.abs(Math.floor(seconds));
  return `${seconds < 0 ? '−' : ''}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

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
  for (const choice of find('#sources').querySelectorAll('button')) {
    choice.onclick = async () => {
      if (isPressed(choice) || !(await desk.confirm(`Change the source to ${choice.textContent}?`, 'Change')))
        return;
      await desk.send('source', choice.value);
    };
    desk.watch((status) => setPressed(choice, status.source === choice.value));
  }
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
    reset.disabled = !song && status.source !== 'metronome';
    loop.disabled = loopBars.disabled = !song;
    play.classList.toggle('primary', halted);
    setText(find('span', play), halted ? 'Play' : 'Pause');
    const whole = status.loop !== null && status.loop[0] <= 0 && status.loop[1] === status.length;
    setPressed(loop, whole);
    setPressed(loopBars, status.loop !== null && !whole);
  });
}

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpTransport(desk) {
  setUpSources(desk);
  setUpButtons(desk);

  /** @type {HTMLInputElement} */
  const slider = find('#seek');
  const position = find('#position');
  /** The slider leaves the song alone while it is dragged, and until each seek is settled. */
  let dragged = false;
  let seeks = 0;
  async function seek() {
    const target = Math.min(slider.valueAsNumber, desk.status.length ?? 0);
    dragged = false;
    ++seeks;
    if (await desk.confirm(`Go to ${clockText(target)}?`, 'Go')) await desk.send('seek', target);
    --seeks;
  }
  slider.oninput = () => (dragged = true);
  slider.onchange = seek;
  slider.onpointerup = slider.onpointercancel = () => setTimeout(() => (dragged = false));
  slider.onkeydown = (event) => {
    const step = seekKeys.get(event.key);
    if (!step) return;
    event.preventDefault();
    slider.valueAsNumber += step;
    seek();
  };

  desk.watch((status) => {
    slider.disabled = !hasSong(status) || status.length === null;
    setAttribute(slider, 'max', status.length ?? 1);
    setText(find('#length'), status.length === null ? '–:––' : clockText(status.length));
  });

  return (frame) => {
    const song = hasSong(desk.status) || isChasing(desk.status);
    const held = dragged || seeks > 0;
    const shown = held ? slider.valueAsNumber : song ? frame.position : 0;
    // Moving the slider costs a layout, and a tenth of a second does not show.
    if (Math.abs(slider.valueAsNumber - Math.max(shown, 0)) > 0.1) slider.valueAsNumber = shown;
    setText(position, song ? clockText(shown) : '–:––');
    setAttribute(slider, 'aria-valuetext', clockText(shown));
  };
}
