// Pads: those that the configuration has, and one for each kind of cue in the song.
import { field, showForm, textInput } from '../../shared/dialog.js';
import { find, make } from '../../shared/dom.js';
import { button, isPressed, setPressed } from '../buttons.js';

/** @import { Desk } from '../desk.js' */
/** @typedef {{name: string, command: string | null}} Pad One of the song's has no command. */

/** @type {(desk: Desk, pad: Pad | null, done: () => Promise<void>) => void} */
function editPad(desk, pad, done) {
  const name = textInput(pad?.name, 'Strobe');
  const command = textInput(pad ? (pad.command ?? `cue ${pad.name}`) : '', 'cue strobe');
  const was = pad?.command ? { was: pad.name } : {};
  /** @param {object} details */
  const save = (details) => desk.post('save-pad', { ...was, ...details }).then(done);
  const ownCue = () => `cue ${name.value.includes(' ') ? `"${name.value.trim()}"` : name.value}`;
  name.oninput = () => (command.placeholder = ownCue());
  const hint =
    'A cue and its arguments, as in “cue look red”, or any other command. Add “--at bar” to wait for the bar line.';
  showForm(
    pad?.command ? 'Edit the pad' : 'Add a pad',
    [field('Name', name), field('Command', command, hint)],
    {
      Save: () => save({ name: name.value, command: command.value.trim() || ownCue() }),
      ...(pad?.command ? { Remove: () => save({}) } : {}),
    },
  );
}

/** @param {Desk} desk */
export function setUpPads(desk) {
  const grid = find('#pads .grid');
  let shown = '';
  const editing = button('#pads-edit', () => setEditing(!isPressed(editing)));
  /** @param {boolean} on */
  function setEditing(on) {
    setPressed(editing, on);
    grid.classList.toggle('editing', on);
  }

  /** A pad acts as it is let go, since a touch on it may be the start of a scroll. @param {Pad} pad */
  function makePad(pad) {
    const element = make(
      'button',
      { className: pad.command ? 'own' : '', title: pad.command ?? 'A cue of this song' },
      make('bdi', {}, pad.name),
    );
    element.onclick = async () => {
      if (isPressed(editing)) return editPad(desk, pad, refresh);
      if (await desk.send('pad', pad.name)) element.animate({ filter: ['brightness(2.2)', 'none'] }, 200);
    };
    return element;
  }

  async function refresh() {
    /** @type {Pad[] | undefined} */
    const pads = (await desk.ask('pads'))?.pads;
    if (!pads || JSON.stringify(pads) === shown) return;
    shown = JSON.stringify(pads);
    grid.replaceChildren(...pads.map(makePad));
    editing.hidden = pads.length === 0;
    find('#pads .hint').hidden = pads.length > 0;
  }

  button('#pad-add', () => editPad(desk, null, refresh));
  desk.watch(({ locked }) => locked && setEditing(false));
  desk.repeat(refresh, () => 1000);
}
