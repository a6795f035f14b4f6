// A shortcut presses the button in view that names it in `aria-keyshortcuts`, so keys and help cannot disagree.
import { find, make } from '../shared/dom.js';
import { button, press } from './buttons.js';

const arrows = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
]);
/** Other keys for the same. @type {Record<string, string>} */
const aliases = { ' ': 'space', backspace: 'delete', '=': '+', 'control+shift+z': 'control+y' };

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = (ctrlKey || metaKey ? `control+${shiftKey ? 'shift+' : ''}` : '') + key.toLowerCase();
  return aliases[name] ?? name;
}

/** @type {(target: EventTarget | null, name: string) => boolean} */
function belongsToFocus(target, name) {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog')) return true;
  if (target.matches('input:not([type]), select'))
    return name !== 'control+s' && (name !== 'space' || target.matches('input'));
  // Space would only choose the same source again.
  if (name === 'space') return target.matches('button:not(#sources [aria-pressed=true]), [type=checkbox]');
  return name.startsWith('arrow') && target.matches('[type=range]');
}

/** Those of the view that is shown, even if they do not apply just now. */
const shortcuts = () =>
  [...document.querySelectorAll('button')].filter(
    (element) => element.hasAttribute('aria-keyshortcuts') && !element.closest('[data-view][hidden]'),
  );

/** @param {Element} element */
const keyOf = (element) => element.getAttribute('aria-keyshortcuts') ?? '';

function showHelp() {
  /** @type {HTMLDialogElement} */
  const help = find('#help');
  const rows = shortcuts().flatMap((element) => {
    const meaning = element.dataset.help ?? element.getAttribute('aria-label') ?? element.textContent ?? '';
    const key = arrows.get(keyOf(element)) ?? keyOf(element).replace('Control', 'Ctrl');
    return [make('dt', {}, make('kbd', {}, key)), make('dd', {}, meaning)];
  });
  find('dl', help).replaceChildren(...rows);
  help.showModal();
}

export function setUpShortcuts() {
  button('#help-open', showHelp);

  addEventListener('keydown', (event) => {
    const name = nameOf(event);
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== 'range';
    // A key that is held down would otherwise answer the question that it raised.
    if (event.repeat && !isTyping && (name === 'space' || name === 'enter')) return event.preventDefault();
    // Some keyboards type a bracket with Control and Alt.
    const typed = event.getModifierState('AltGraph') ? event.key : name;
    if ((event.altKey && typed === name) || belongsToFocus(event.target, name)) return;
    const element = shortcuts().find((one) => keyOf(one).toLowerCase() === typed);
    if (!element) return;
    event.preventDefault();
    // So that what is being typed is saved too.
    if (event.target instanceof HTMLElement && isTyping) event.target.blur();
    if (!event.repeat && !element.closest('[hidden]')) press(element, event.timeStamp);
  });

  // A control that kept the focus after a click would take the space bar or the arrows for itself.
  addEventListener(
    'click',
    ({ detail, target }) => {
      if (detail > 0 && target instanceof Element && !target.closest('dialog'))
        /** @type {HTMLElement | null} */ (target.closest('button, a, [type=range], #guard'))?.blur();
    },
    { capture: true },
  );
}
