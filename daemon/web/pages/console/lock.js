// The lock, which the daemon keeps for every console. It leaves only what is needed to run the show.
import { find, setAttribute } from '../shared/dom.js';
import { button, isPressed, setPressed } from './buttons.js';
import { ask } from './guard.js';

/** @param {import('./desk.js').Desk} desk */
export function setUpLock(desk) {
  const lock = button('#lock', async () => {
    if (!isPressed(lock)) return desk.send('lock', 'on');
    return (await ask('Unlock the show?', 'Unlock')) && desk.send('lock', 'off');
  });
  desk.watch(({ locked = false }) => {
    setPressed(lock, locked);
    setAttribute(lock, 'title', locked ? 'Unlock the show' : 'Lock the show');
    find('#locked').hidden = !locked;
    for (const part of document.querySelectorAll('.unlocked')) part.toggleAttribute('disabled', locked);
  });
}
