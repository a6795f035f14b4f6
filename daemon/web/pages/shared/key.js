// The daemon's key, which a page on another machine needs for control.
import { make } from './dom.js';

const item = 'tactus.key';
const prefix = '#key=';

/** Not `URLSearchParams`, which would read the `+` of a base64 key as a space. */
function keyInAddress() {
  if (!location.hash.startsWith(prefix)) return null;
  const text = location.hash.slice(prefix.length);
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * False where storage is switched off.
 * @param {string} key
 */
function remember(key) {
  try {
    localStorage.setItem(item, key);
    return true;
  } catch {
    return false;
  }
}

/** The key in the address, which is then remembered and taken out of it, or else the remembered one. */
export function takeKey() {
  const given = keyInAddress();
  if (given !== null) {
    history.replaceState(null, '', location.pathname + location.search);
    remember(given);
    return given;
  }
  try {
    return localStorage.getItem(item) ?? '';
  } catch {
    return '';
  }
}

/**
 * A client has one key for life, so the page starts again. The key goes by way of the address, and so into
 * the browser's history, only if it cannot be stored.
 * @param {string} key
 */
function useKey(key) {
  if (remember(key)) location.reload();
  else location.replace(prefix + encodeURIComponent(key));
}

addEventListener('hashchange', () => {
  if (keyInAddress() !== null) location.reload();
});

export function askForKey() {
  if (document.querySelector('#key-dialog')) return;
  const field = make('input', { type: 'password', ariaLabel: 'Key', autocomplete: 'off' });
  const cancel = make('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel');
  const form = make(
    'form',
    { method: 'dialog', onsubmit: () => useKey(field.value.trim()) },
    make('h2', {}, 'Enter the key'),
    make(
      'p',
      { className: 'dim' },
      'Control from another machine needs the key in the daemon’s key file. ',
      'This browser remembers it until you enter an empty one.',
    ),
    field,
    make('div', { className: 'actions' }, cancel, make('button', { className: 'primary' }, 'Use this key')),
  );
  const dialog = make('dialog', { id: 'key-dialog', ariaLabel: 'Enter the key' }, form);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
