import { asSentence, make } from './dom.js';

const notice = make('div', { className: 'notice', role: 'alert' });
document.body.append(notice);
let timer = 0;

/**
 * Shows a few lines at the foot of the page for a few seconds.
 * @param {string} text
 * @param {'news' | 'warning' | 'refusal'} [kind]
 */
export function notify(text, kind = 'news') {
  // An open dialog covers all that is outside it.
  ([...document.querySelectorAll('dialog[open]')].pop() ?? document.body).append(notice);
  notice.dataset.kind = kind;
  notice.textContent = asSentence(text);
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), kind === 'news' ? 3000 : 8000);
}

/** An error goes once it is over. */
export function clearRefusal() {
  if (notice.dataset.kind === 'refusal') notice.replaceChildren();
}

/**
 * Gives what `work` gives, or shows why it failed.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function orRefusal(work) {
  try {
    const result = await work;
    clearRefusal();
    return result;
  } catch (error) {
    notify(/** @type {Error} */ (error).message, 'refusal');
    return undefined;
  }
}
