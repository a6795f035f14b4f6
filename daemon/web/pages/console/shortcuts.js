// A shortcut presses the button that names it in `aria-keyshortcuts`, so keys and help cannot disagree.
import { find, make } from '../shared/dom.js';
import { button, press } from './buttons.js';

const arrows = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
]);

/** @param {KeyboardEvent} event */
function belongsToFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, input[type=number]')) return true;
  return key === ' '
    ? target.matches('button, [type=checkbox]')
    : arrows.has(key) && target.matches('[type=range]');
}

export function setUpShortcuts() {
  /** @type {HTMLDialogElement} */
  const help = find('#help');
  button('#help-open', () => help.showModal());

  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  for (const element of [...document.querySelectorAll('button')]) {
    const key = element.getAttribute('aria-keyshortcuts');
    if (!key) continue;
    buttons.set(key.toLowerCase(), element);
    const meaning = element.dataset.help ?? element.getAttribute('aria-label') ?? element.textContent ?? '';
    find('dl', help).append(make('dt', {}, make('kbd', {}, arrows.get(key) ?? key)), make('dd', {}, meaning));
  }

  addEventListener('keydown', (event) => {
    // A key that is held down would otherwise answer the question that it raised.
    if (event.repeat && (event.key === ' ' || event.key === 'Enter')) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
    const element = buttons.get(event.key === ' ' ? 'space' : event.key.toLowerCase());
    if (!element) return;
    event.preventDefault();
    if (!event.repeat && !element.hidden) press(element, event.timeStamp);
  });

  // A control that kept the focus after a click would take the space bar or the arrows for itself.
  addEventListener(
    'click',
    ({ detail, target }) => {
      if (detail > 0 && target instanceof Element)
        /** @type {HTMLElement | null} */ (target.closest('button, #seek, #guard'))?.blur();
    },
    { capture: true },
  );
}
