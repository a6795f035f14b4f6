// The slider of the song's position.
import { find, setAttribute, setText } from '../shared/dom.js';
import { clockText } from '../shared/numbers.js';
import { hasSong, isChasing } from './desk.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */

const stepsInSeconds = new Map([
  ['ArrowLeft', -5],
  ['ArrowDown', -5],
  ['ArrowRight', 5],
  ['ArrowUp', 5],
  ['PageDown', -30],
  ['PageUp', 30],
  ['Home', -Infinity],
  ['End', Infinity],
]);
/** Presses that follow each other within this make one seek. */
const restMs = 300;

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpSeek(desk) {
  /** @type {HTMLInputElement} */
  const slider = find('#seek');
  const position = find('#position');
  /** The slider leaves the song alone while it is moved, and until each seek is settled. */
  let moved = false;
  let seeks = 0;
  let timer = 0;
  async function seek() {
    const target = Math.min(slider.valueAsNumber, desk.status.length ?? 0);
    moved = false;
    ++seeks;
    if (await desk.confirm(`Go to ${clockText(target)}?`, 'Go there')) await desk.send('seek', target);
    --seeks;
  }
  slider.oninput = () => (moved = true);
  slider.onchange = seek;
  slider.onpointerup = slider.onpointercancel = () => setTimeout(() => (moved = false));
  slider.onkeydown = (event) => {
    const step = stepsInSeconds.get(event.key);
    if (!step) return;
    event.preventDefault();
    moved = true;
    slider.valueAsNumber = Math.max(0, Math.min(slider.valueAsNumber + step, Number(slider.max)));
    clearTimeout(timer);
    timer = window.setTimeout(seek, restMs);
  };

  desk.watch((status) => {
    slider.disabled = !hasSong(status) || status.length === null;
    setAttribute(slider, 'max', status.length ?? 1);
    setText(find('#length'), status.length === null ? '–:––' : clockText(status.length));
  });

  return (frame) => {
    const song = hasSong(desk.status) || isChasing(desk.status) || Boolean(desk.status.recognised);
    const shown = moved || seeks > 0 ? slider.valueAsNumber : song ? frame.position : 0;
    // Moving the slider costs a layout, and a tenth of a second does not show.
    if (Math.abs(slider.valueAsNumber - Math.max(shown, 0)) > 0.1) slider.valueAsNumber = shown;
    setText(position, song ? clockText(shown) : '–:––');
    setAttribute(slider, 'aria-valuetext', clockText(shown));
  };
}
