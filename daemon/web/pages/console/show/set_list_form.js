// The dialog in which a set list is built and ordered.
import { field, showForm, textInput } from '../../shared/dialog.js';
import { make, setChoices } from '../../shared/dom.js';
import { addSongs } from '../../shared/song_picker.js';
import { loadSetList } from '../songs.js';

/** @import { Desk } from '../desk.js' */
/**
 * A song of the file by the place where it `was`, or a new one by its `file`.
 * @typedef {{name: string, then: string, count_in: number, was?: number, file?: string, difficulty?: string}} Entry
 */

/** @type {[string, string][]} */
const sequels = [
  ['wait', 'Then wait'],
  ['continue', 'Then go on'],
  ['crossfade', 'Then cross-fade'],
];
/** @type {[string, string][]} */
const countIns = [0, 1, 2, 4].map((bars) => [
  String(bars),
  bars === 0 ? 'No count-in' : `${bars} ${bars === 1 ? 'bar' : 'bars'} in`,
]);

class Rows {
  element = make('ol', { className: 'set-rows' });

  #usual;

  /**
   * @param {Entry[]} entries
   * @param {string} usual What follows a song that does not say.
   */
  constructor(entries, usual) {
    this.#usual = usual;
    this.entries = entries;
    this.show();
  }

  show() {
    this.element.replaceChildren(...this.entries.map((entry, index) => this.#rowOf(entry, index)));
  }

  /** @type {(from: number, to: number) => void} */
  #move(from, to) {
    this.entries.splice(to, 0, ...this.entries.splice(from, 1));
    this.show();
    /** @type {HTMLElement | null} */ (
      this.element.children[to].querySelector(to < from ? '.up' : '.down')
    )?.focus();
  }

  /** @type {(entry: Entry, index: number) => HTMLElement} */
  #rowOf(entry, index) {
    /** @type {(sign: string, label: string, className: string, onclick: () => void) => HTMLButtonElement} */
    const control = (sign, label, className, onclick) =>
      make('button', { type: 'button', ariaLabel: label, className, onclick }, sign);
    const up = control('▲', `Move ${entry.name} up`, 'up', () => this.#move(index, index - 1));
    const down = control('▼', `Move ${entry.name} down`, 'down', () => this.#move(index, index + 1));
    [up.disabled, down.disabled] = [index === 0, index === this.entries.length - 1];
    const remove = control('✕', `Remove ${entry.name}`, 'remove', () => {
      this.entries.splice(index, 1);
      this.show();
    });
    const then = make('select', {
      ariaLabel: `After ${entry.name}`,
      onchange: () => (entry.then = then.value === this.#usual ? '' : then.value),
    });
    const countIn = make('select', {
      ariaLabel: `Count-in of ${entry.name}`,
      onchange: () => (entry.count_in = Number(countIn.value)),
    });
    setChoices(then, sequels, entry.then || this.#usual);
    setChoices(countIn, countIns, String(entry.count_in));
    const name = make('bdi', { draggable: true }, `${index + 1} · ${entry.name}`);
    name.ondragstart = (event) => event.dataTransfer?.setData('text/x-place', String(index));
    const row = make('li', {}, name, make('span', {}, countIn, then), up, down, remove);
    row.ondragover = (event) => event.dataTransfer?.types.includes('text/x-place') && event.preventDefault();
    row.ondrop = (event) => this.#move(Number(event.dataTransfer?.getData('text/x-place')), index);
    return row;
  }
}

/**
 * Throws with the cause if the list cannot be read.
 * @type {(desk: Desk, isNew: boolean) => Promise<void>}
 */
export async function editSetList(desk, isNew) {
  /** @type {{name: string | null, version?: string, then?: string, songs: Entry[]}} */
  const list = isNew ? { name: null, songs: [] } : await desk.post('set-list');
  const rows = new Rows(list.songs, list.then ?? 'wait');
  const name = textInput('', 'Friday night');
  const add = make('button', { type: 'button', className: 'add' }, 'Add songs…');
  add.onclick = () =>
    addSongs(desk.client, ({ file, label, difficulty }) => {
      rows.entries.push({ name: label, then: '', count_in: 0, file, difficulty });
      rows.show();
    });
  /** @type {{load: string, version: string} | null} Of a save whose songs then failed to load. */
  let saved = null;

  async function save() {
    const where = list.name === null ? { name: name.value } : {};
    saved = await desk.post('save-set-list', {
      ...where,
      version: saved?.version ?? list.version,
      songs: rows.entries,
    });
    name.disabled = true;
    rows.entries = rows.entries.map(({ name, then, count_in }, was) => ({ name, then, count_in, was }));
    rows.show();
    await loadSetList(desk, saved?.load ?? '');
  }
  const content = [...(list.name === null ? [field('Name', name)] : []), rows.element, add];
  showForm(list.name ?? 'New set list', content, { Save: save }, 'wide');
}
