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

/** The key in the address, which is then remembered and taken out of it, or else the remembered one. */
export function takeKey() {
  const given = keyInAddress();
  if (given !== null) history.replaceState(null, '', location.pathname + location.search);
  try {
    if (given === '') localStorage.removeItem(item);
    if (given) localStorage.setItem(item, given);
    return localStorage.getItem(item) ?? '';
  } catch {
    // Storage is switched off, so the key lasts as long as the page.
    return given ?? '';
  }
}

// A client has one key for life.
addEventListener('hashchange', () => {
  if (keyInAddress() !== null) location.reload();
});

export function askForKey() {
  if (document.querySelector('#key-dialog')) return;
  const field = make('input', { type: 'password', ariaLabel: 'Key', autocomplete: 'off' });
  const cancel = make('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel');
  const form = make(
    'form',
    { method: 'dialog', onsubmit: () => location.replace(prefix + encodeURIComponent(field.value.trim())) },
    make('h2', {}, 'Enter the key'),
    make(
      'p',
      { className: 'dim' },
      'Control from another machine needs the key in the daemon’s key file. ',
      'This browser remembers it until you enter an empty one.',
    ),
    field,
    make('div', { className: 'actions' }, cancel, make('button', { className: 'primary' }, 'Unlock')),
  );
  const dialog = make('dialog', { id: 'key-dialog', ariaLabel: 'Enter the key' }, form);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
