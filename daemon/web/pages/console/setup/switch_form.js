// Learning a MIDI control. While the form is open, the daemon obeys none, so that a press is not a GO.
import { field, showForm, textInput } from '../../shared/dialog.js';
import { asSentence, make, setChoices, setText } from '../../shared/dom.js';
import { orRefusal } from '../../shared/notice.js';

/** @import { Form } from './setup.js' */
/** @typedef {{name: string, usage: string, group: string, help: string}} Verb */

const pollMs = 150;

/** @param {Form} form */
export async function learnSwitch({ desk, settings, save }) {
  /** @type {Verb[]} */
  const all = (await desk.ask('verbs'))?.verbs ?? [];
  const verbs = all.filter(
    ({ name, group }, i) => group !== 'Questions' && name !== 'post' && name !== all[i - 1]?.name,
  );
  /** @type {string[]} */
  const ports = (await desk.post('devices')).midi_in;

  const port = make('select');
  setChoices(
    port,
    [['', 'Tactus’s own port'], ...ports.map((name) => /** @type {[string, string]} */ ([name, name]))],
    settings.midi_from.join(', '),
  );
  port.onchange = () => orRefusal(save('save-midi-input', { port: port.value }));
  const heard = make('output', { className: 'heard' }, 'Press the control…');
  const taken = make('span');
  const verb = make('select');
  for (const group of new Set(verbs.map((one) => one.group))) {
    const own = verbs.filter((one) => one.group === group);
    verb.append(
      make(
        'optgroup',
        { label: group },
        ...own.map(({ name }) => make('option', { selected: name === 'go' }, name)),
      ),
    );
  }
  const words = textInput();
  const help = make('span');
  const wordsField = field(
    'Arguments',
    words,
    'Add “--at bar” to wait for the bar line. For a knob, type its range as {0..1}.',
  );
  verb.onchange = () => {
    const chosen = verbs.find(({ name }) => name === verb.value);
    setText(help, chosen?.help ?? '');
    words.placeholder = chosen?.usage.slice(chosen.name.length).trim() ?? '';
  };
  verb.dispatchEvent(new Event('change'));

  let message = '';
  async function submit() {
    if (!message) throw new Error('press the control first');
    await save('save-switch', { message, command: `${verb.value} ${words.value}` });
  }
  const content = [
    field('MIDI input', port),
    field('Control', heard, taken),
    field('Command', verb, help),
    wordsField,
  ];
  const dialog = showForm('Learn a MIDI control', content, { Save: submit });

  while (dialog.open) {
    try {
      const learnt = await desk.post('learn');
      message = learnt.message || message;
      if (message) setText(heard, message);
      heard.classList.toggle('known', Boolean(message));
      setText(
        taken,
        learnt.taken.length > 0 ? `It now gives “${learnt.taken.join('” and “')}”, which this replaces.` : '',
      );
    } catch (error) {
      setText(taken, asSentence(/** @type {Error} */ (error).message));
    }
    await new Promise((resolve) => setTimeout(resolve, pollMs));
  }
  await desk.post('learn', { stop: true }).catch(() => {});
}
