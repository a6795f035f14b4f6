import { make } from './dom.js';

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
  (document.querySelector('dialog[open]') ?? document.body).append(notice);
  notice.dataset.kind = kind;
  notice.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), kind === 'news' ? 3000 : 8000);
}
