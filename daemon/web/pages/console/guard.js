// The question that stands between a slip of the thumb and the show. It blocks nothing, and lapses.
import { find } from '../shared/dom.js';

const item = 'tactus.guard';
const patienceMs = 20_000;

const bar = find('#question');
/** @type {HTMLInputElement} */
const guard = find('#guard');
/** @type {((yes: boolean) => void) | null} */
let answer = null;

find('#yes').onclick = () => answer?.(true);
find('#no').onclick = () => answer?.(false);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') answer?.(false);
  if (event.key === 'Enter' && !event.repeat && event.target === find('#seek')) answer?.(true);
});

// The choice lasts as long as the tab, so that a rehearsal's does not reach the next show.
try {
  guard.checked = sessionStorage.getItem(item) !== 'off';
  guard.onchange = () => sessionStorage.setItem(item, guard.checked ? 'on' : 'off');
} catch {
  // Storage is switched off.
}

/** Whether the operator wants to be asked before the music is interrupted. */
export const isGuarded = () => guard.checked;

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  answer?.(false);
  const focused = document.activeElement;
  find('#question-text').textContent = question;
  find('#yes').textContent = yes;
  bar.hidden = false;
  // The slider keeps the arrows, to choose another place.
  if (!focused?.matches('#seek')) find('#yes').focus();
  return new Promise((resolve) => {
    const timer = setTimeout(() => answer?.(false), patienceMs);
    answer = (given) => {
      answer = null;
      clearTimeout(timer);
      if (bar.contains(document.activeElement) && focused instanceof HTMLElement)
        // eslint-disable-next-line safari/scripts -- At worst the page scrolls back to the control that asked.
        focused.focus({ preventScroll: true });
      bar.hidden = true;
      resolve(given);
    };
  });
}

/** A question about a daemon that has gone must not be answered to the next one. */
export function withdrawQuestion() {
  answer?.(false);
}
