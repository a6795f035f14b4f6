// What has been asked for and has yet to happen: a load, and the commands that wait for a beat or a bar.
import { find, make, setAttribute, setText } from '../shared/dom.js';
import { button } from './buttons.js';

/** @import { Desk, Status } from './desk.js' */

/** @param {Desk} desk */
function setUpLoading(desk) {
  const row = find('#loading');
  const progress = find('progress', row);
  button('button', () => desk.send('cancel', 'load'), row);
  desk.watch(({ loading }) => {
    row.hidden = !loading;
    if (!loading) return;
    setText(find('bdi', row), loading.file);
    setText(find('small', row), loading.step);
    // A bar with no value shows that the step cannot tell how far it is.
    if (loading.progress > 0) setAttribute(progress, 'value', loading.progress);
    else progress.removeAttribute('value');
  });
}

/** @param {Status['waiting'][number]} waiting */
const verbOf = ({ command }) => command.split(' ')[0];

/** @param {Desk} desk */
function setUpWaiting(desk) {
  const list = find('#waiting');
  /** @type {Map<string, HTMLElement>} A row for each verb, because `cancel` takes back all of one verb. */
  const rows = new Map();

  /** @param {string} verb */
  function addRow(verb) {
    const onclick = () => desk.send('cancel', verb);
    const cancel = make('button', { ariaLabel: `Cancel ${verb}`, onclick }, 'Cancel');
    rows.set(verb, list.appendChild(make('li', { className: 'pending' }, make('div'), cancel)));
  }

  // Rows stay for as long as they can, so that none is replaced under a finger.
  desk.watch(({ waiting }) => {
    for (const verb of waiting.map(verbOf)) if (!rows.has(verb)) addRow(verb);
    for (const [verb, row] of rows) {
      const lines = waiting.filter((entry) => verbOf(entry) === verb);
      setText(find('div', row), lines.map(({ command, at }) => `Next ${at}: ${command}`).join('\n'));
      if (lines.length === 0 && rows.delete(verb)) row.remove();
    }
    list.hidden = rows.size === 0;
  });
}

/** @param {Desk} desk */
export function setUpPending(desk) {
  setUpLoading(desk);
  setUpWaiting(desk);
}
