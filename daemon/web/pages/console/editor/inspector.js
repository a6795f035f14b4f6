// The fields of the selected cue, and of the grid.
import { countWhile } from '/tactus/time/search.js';

import { find, make, setChoices, setText } from '../../shared/dom.js';
import { notify } from '../../shared/notice.js';
import { clockText, NumberField, parseTime } from '../../shared/numbers.js';
import { button, pad, setPressed } from '../buttons.js';
import { withCue } from './sheet.js';

/** @import { Editor } from './editor.js' */
/** @import { EditedCue } from './sheet.js' */

const mostNames = 200;
const nudgeSeconds = 0.002;
const meters = ['2/4', '3/4', '4/4', '5/4', '6/4', '7/4', '6/8', '7/8', '9/8', '12/8'];
const asTime = { parse: parseTime, format: (/** @type {number} */ seconds) => clockText(seconds, 3) };
const anyTime = { low: -3600, high: 172800, what: 'a time, like 1:02.5, or seconds' };

/** Enter or leaving it takes the text, and Escape does not. @type {(selector: string, take: (text: string) => void) => (text: string) => void} */
function textField(selector, take) {
  /** @type {HTMLInputElement} */
  const input = find(selector);
  let shown = '';
  input.onblur = () => {
    const typed = input.value.trim();
    input.value = shown;
    if (typed !== shown) take(typed);
  };
  input.onkeydown = ({ key }) => {
    if (key === 'Escape') input.value = shown;
    if (key === 'Escape' || key === 'Enter') input.blur();
  };
  return (text) => {
    if (text !== shown) input.value = shown = text;
  };
}

/** @type {(editor: Editor) => () => void} */
function setUpCue(editor) {
  /** @param {Partial<EditedCue> | null} change */
  function edit(change) {
    const { now } = editor.sheet;
    const cue = now.selected && change && { ...now.selected, ...change };
    if (!now.selected) return;
    if (cue && cue.end !== null && cue.end <= cue.time)
      return notify('A range must end after it starts. Nothing was changed.', 'refusal');
    editor.sheet.change(withCue(now, now.selected, cue));
    if (cue) editor.view.reveal(cue.time);
  }
  const showName = textField('#cue-name', (id) => {
    if (!id) return notify('A cue needs a name. Nothing was changed.', 'refusal');
    edit({ id });
    editor.lastName = id;
  });
  const showWords = textField('#cue-words', (words) => edit({ words, exact: undefined }));
  const start = new NumberField(find('#cue-start'), anyTime, (time) => edit({ time }), asTime);
  const end = new NumberField(find('#cue-end'), anyTime, (time) => edit({ end: time }), asTime);
  button('#cue-delete', () => edit(null));
  const kind = button('#cue-kind', () => {
    const { selected } = editor.sheet.now;
    if (selected) edit({ end: selected.end === null ? editor.barAfter(selected.time) : null });
  });

  /** @param {number} step */
  function select(step) {
    const { cues, selected } = editor.sheet.now;
    const index = selected
      ? cues.indexOf(selected) + step
      : countWhile(cues, ({ time }) => time < editor.place) + Math.min(step, 0);
    if (!cues[index]) return;
    editor.sheet.select(cues[index]);
    editor.view.reveal(cues[index].time);
    editor.look(editor.view.from);
  }
  button('#cue-before', () => select(-1));
  button('#cue-after', () => select(1));
  find('#cue-name').addEventListener('focus', () => {
    const names = [...new Set(editor.sheet.now.cues.map(({ id }) => id))].filter(
      (id) => !id.startsWith('music/'),
    );
    find('#cue-names').replaceChildren(
      ...names.slice(0, mostNames).map((value) => make('option', { value })),
    );
  });

  return () => {
    const { cues, selected } = editor.sheet.now;
    find('#inspector fieldset').toggleAttribute('disabled', !selected);
    setText(
      find('#cue-number'),
      selected ? `${cues.indexOf(selected) + 1} of ${cues.length}` : `none of ${cues.length} selected`,
    );
    showName(selected?.id ?? '');
    showWords(selected?.words ?? '');
    start.show(selected?.time ?? null);
    end.show(selected?.end ?? null);
    setText(kind, selected && selected.end !== null ? 'Drop its end' : 'Make a range');
  };
}

/** @type {(editor: Editor) => () => void} */
function setUpGrid(editor) {
  /** @type {HTMLSelectElement[]} */
  const [reach, meter] = [find('#grid-reach'), find('#grid-meter')];
  const from = () => (reach.value === 'here' ? editor.place : null);
  const grid = () => editor.sheet.now.grid;
  const bpm = new NumberField(find('#grid-bpm'), { low: 1, high: 1000, what: 'a tempo' }, (value) =>
    editor.changeGrid(() => grid().withBpm(value, from())),
  );
  const first = new NumberField(
    find('#grid-first'),
    anyTime,
    (time) => editor.changeGrid(() => grid().movedBy(time - grid().plan.first_beat)),
    asTime,
  );
  meter.onchange = () => editor.changeGrid(() => grid().withMeter(meter.value, from()));
  button('#grid-halve', () => editor.changeGrid(() => grid().scaledBy(0.5)));
  button('#grid-double', () => editor.changeGrid(() => grid().scaledBy(2)));
  button('#grid-earlier', () => editor.changeGrid(() => grid().movedBy(-nudgeSeconds)));
  button('#grid-later', () => editor.changeGrid(() => grid().movedBy(nudgeSeconds)));
  pad('#grid-downbeat', (stamp) => editor.changeGrid(() => grid().withDownbeatAt(editor.placeAt(stamp))));
  const drags = [...find('#drags').querySelectorAll('button')];
  for (const choice of drags) choice.onclick = () => (editor.drag = choice.value);
  let shownMeter = '';

  return () => {
    const { map, plan } = grid();
    const { beats, unit } = map.placeOf(map.beatsAt(editor.place)).meter;
    bpm.show(map.bpmAt(editor.place));
    first.show(plan.first_beat);
    if (shownMeter !== `${beats}/${unit}`)
      setChoices(
        meter,
        meters.map((text) => [text, text]),
        (shownMeter = `${beats}/${unit}`),
      );
    for (const choice of drags) setPressed(choice, choice.value === editor.drag);
  };
}

/** Gives what shows them as they now are. @param {Editor} editor */
export function setUpInspector(editor) {
  const shows = [setUpCue(editor), setUpGrid(editor)];
  return () => shows.forEach((show) => show());
}
