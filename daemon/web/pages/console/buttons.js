import { find, setAttribute } from '../shared/dom.js';

/** @type {Map<HTMLElement, (stamp: number) => void>} */
const pads = new Map();

/**
 * @param {string} selector
 * @param {() => unknown} act
 * @param {ParentNode} [within]
 */
export function button(selector, act, within) {
  /** @type {HTMLButtonElement} */
  const element = find(selector, within);
  element.addEventListener('click', act);
  return element;
}

/**
 * A button that marks a moment. It acts as it goes down: a click comes only as it is let go.
 * @param {string} selector
 * @param {(stamp: number) => unknown} act
 */
export function pad(selector, act) {
  /** @type {HTMLButtonElement} */
  const element = find(selector);
  /** @param {number} stamp */
  const strike = (stamp) => {
    if (element.matches(':disabled')) return;
    act(stamp);
    element.animate({ filter: ['brightness(2.2)', 'none'] }, 160);
  };
  pads.set(element, strike);
  element.addEventListener('pointerdown', (event) => {
    if (event.button === 0) strike(event.timeStamp);
  });
  element.addEventListener('click', (event) => {
    // No pointer made this click: a key or a screen reader did.
    if (event.detail === 0) strike(event.timeStamp);
  });
  return element;
}

/**
 * Presses a button or a pad for a key that went down at `stamp`.
 * @param {HTMLElement} element
 * @param {number} stamp
 */
export function press(element, stamp) {
  const strike = pads.get(element);
  if (strike) strike(stamp);
  else element.click();
}

/**
 * @param {Element} element
 * @param {boolean | undefined} pressed
 */
export function setPressed(element, pressed) {
  setAttribute(element, 'aria-pressed', pressed ?? false);
}

/** @param {Element} element */
export const isPressed = (element) => element.getAttribute('aria-pressed') === 'true';
