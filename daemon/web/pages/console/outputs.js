// Each output's mute and latency.
import { find } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { NumberField } from '../shared/numbers.js';
import { button, isPressed, setPressed } from './buttons.js';

/** @import { Desk, Status } from './desk.js' */

const trimMs = 5;

/**
 * @param {Desk} desk
 * @param {string} name
 */
function makeRow(desk, name) {
  const template = /** @type {HTMLTemplateElement} */ (find('#output'));
  const element = find('li', document.importNode(template.content, true));
  element.setAttribute('aria-label', name);
  Object.assign(find('.name', element), { textContent: name, title: name });
  button('.less', () => desk.send('trim', name, -trimMs), element);
  button('.more', () => desk.send('trim', name, trimMs), element);
  const mute = button('.mute', toggleMute, element);
  async function toggleMute() {
    if (isPressed(mute)) return desk.send('unmute', name);
    return (await desk.confirm(`Mute ${name}?`, 'Mute')) && desk.send('mute', name);
  }
  const range = { low: -2000, high: 2000, what: 'a latency in ms' };
  const latency = new NumberField(find('input', element), range, (ms) => desk.send('latency', name, ms));

  /** @param {Status['outputs'][number]} output */
  function show(output) {
    setPressed(mute, output.muted);
    latency.show(output.latency_ms);
    for (const trim of element.querySelectorAll('.less, input, .more'))
      trim.toggleAttribute('disabled', Boolean(desk.status.locked));
  }
  return { name, element, show };
}

/** @param {Desk} desk */
export function setUpOutputs(desk) {
  const save = button('#save', async () => (await desk.send('save')) && notify('The latencies are saved.'));
  /** @type {ReturnType<typeof makeRow>[]} */
  let rows = [];
  desk.watch(({ outputs }) => {
    // Rows stay for as long as they can, so that none is replaced under a finger.
    if (outputs.length !== rows.length || outputs.some(({ name }, i) => name !== rows[i].name)) {
      rows = outputs.map(({ name }) => makeRow(desk, name));
      find('#outputs ul').replaceChildren(...rows.map((row) => row.element));
    }
    outputs.forEach((output, i) => rows[i].show(output));
    save.hidden = outputs.length === 0;
    find('#outputs .hint').hidden = outputs.length > 0;
  });
}
