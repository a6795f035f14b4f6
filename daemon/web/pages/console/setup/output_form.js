// The form of one output.
import { field, showForm, textInput } from '../../shared/dialog.js';
import { make, setChoices, setText } from '../../shared/dom.js';
import { numberIn } from '../../shared/numbers.js';

/** @import { Form, Output } from './setup.js' */

/** @type {Record<string, string>} */
const addressHints = {
  midi: 'The MIDI port to send to. With none, Tactus offers a port of its own.',
  sacn: 'The receiver’s address. With none, it is multicast. For an Art-Net node, type artnet://ADDRESS.',
  usual: 'The address of the tool’s machine, and its port after a colon if that is not the usual one.',
};

/** @type {(form: Form, output: Output | null) => void} */
export function editOutput({ desk, settings: { presets, outputs }, save }, output) {
  const preset = make('select', { disabled: output !== null });
  const byTool = presets.slice().sort((a, b) => a.about.localeCompare(b.about));
  setChoices(
    preset,
    byTool.map(({ name, about }) => [name, about]),
    output?.preset ?? 'osc',
  );
  const name = textInput(output?.name);
  const address = textInput(output?.address);
  const ports = make('datalist', { id: 'midi-ports' });
  const universe = Object.assign(textInput(String(output?.universe ?? '')), { inputMode: 'numeric' });
  const hint = make('span');
  const [addressField, universeField] = [field('Address', address, hint), field('First universe', universe)];

  async function showPreset() {
    const { protocol = '', address: usual = '' } = presets.find((one) => one.name === preset.value) ?? {};
    name.placeholder = preset.value;
    for (let number = 2; !output && outputs.some((other) => other.name === name.placeholder); ++number)
      name.placeholder = `${preset.value}-${number}`;
    address.placeholder = usual;
    addressField.hidden = protocol === 'link';
    universeField.hidden = protocol !== 'sacn' && protocol !== 'artdmx';
    universe.placeholder = protocol === 'sacn' ? '1' : '0';
    setText(hint, addressHints[protocol] ?? addressHints.usual);
    address.setAttribute('list', protocol === 'midi' ? ports.id : '');
    if (protocol !== 'midi') return;
    /** @type {string[]} */
    const names = (await desk.post('devices').catch(() => null))?.midi_out ?? [];
    ports.replaceChildren(...names.map((value) => make('option', { value })));
  }
  preset.onchange = showPreset;
  showPreset();

  async function submit() {
    const range = { low: 0, high: 63999, what: 'a universe', whole: true };
    await save('save-output', {
      was: output?.name,
      preset: preset.value,
      name: name.value.trim() || name.placeholder,
      address: addressField.hidden ? '' : address.value,
      universe: universeField.hidden || !universe.value.trim() ? undefined : numberIn(universe.value, range),
    });
  }
  const content = [field('Sends', preset), field('Name', name), addressField, universeField, ports];
  showForm(output ? 'Edit the output' : 'Add an output', content, { Save: submit });
}
