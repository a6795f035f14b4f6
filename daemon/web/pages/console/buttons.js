import { find, setAttribute } from '../shared/dom.js';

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
 * @param {() => unknown} act
 */
export function pad(selector, act) {
  /** @type {HTMLButtonElement} */
  const element = find(selector);
  const strike = () => {
    act();
    element.animate({ filter: ['brightness(2.2)', 'none'] }, 160);
  };
  element.addEventListener('pointerdown', (event) => {
    if (event.button === 0 && !element.matches(':disabled')) strike();
  });
  element.addEventListener('click', (event) => {
    // No pointer made this click: a key or a screen reader did.
    if (event.detail === 0) strike();
  });
  return element;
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
