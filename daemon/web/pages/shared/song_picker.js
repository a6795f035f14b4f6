// The dialog in which a song and its difficulty, or a set list, is chosen.
import { showDialog, textInput } from './dialog.js';
import { asSentence, make, setAttribute, setText } from './dom.js';
import { post } from './post.js';
import { labelOf, search } from './song_search.js';

/** @import { Client } from '/tactus/index.js' */
/** @import { ListedSong } from './song_search.js' */
/** @typedef {{file: string, label: string, difficulty: string, beside: boolean}} Choice */

const mostRows = 200;
const steps = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

/** The arguments of its `load`. @param {Choice} choice */
export const loadArguments = ({ file, difficulty, beside }) => [
  file,
  ...(difficulty ? [`difficulty=${difficulty}`] : []),
  ...(beside ? ['chart=:beside'] : []),
];

/** `dance-single:Hard` is "Hard · dance-single". @param {string} name */
export const difficultyLabel = (name) => name.replace(/^([^:]+):(.+)$/, '$2 · $1');

class Picker {
  #client;
  #lists;
  #take;
  #field = Object.assign(textInput('', 'Search'), { type: 'search', ariaLabel: 'Search', maxLength: 200 });
  #rows = make('ul');
  #hint = make('p', { className: 'hint', role: 'status' });
  /** @type {{songs: ListedSong[], unread: number, faulty: string[]} | null} */
  #listing = null;
  /** @type {{key: string, label: string, detail: string, choose: () => unknown}[]} */
  #items = [];
  #current = 0;
  #asksDifficulty = false;

  /**
   * @param {Client} client
   * @param {{title: string, lists?: boolean}} about
   * @param {(choice: Choice) => boolean} take Gives whether the dialog is to stay open.
   */
  constructor(client, { title, lists = false }, take) {
    this.#client = client;
    this.#lists = lists;
    this.#take = take;
    const close = make('button', { onclick: () => this.dialog.close() }, 'Close');
    this.dialog = showDialog(
      title,
      'picker',
      this.#field,
      this.#rows,
      this.#hint,
      make('div', { className: 'actions' }, close),
    );
    // A phone's keyboard would cover the list.
    if (matchMedia('(pointer: coarse)').matches) this.#field.blur();
    this.#field.oninput = () => this.#showSongs(false);
    this.dialog.onkeydown = (event) => this.#onKey(event);
    this.#read();
  }

  /** The daemon looks into new files a few at a time. */
  async #read() {
    try {
      do {
        this.#listing = await post(this.#client, 'songs');
        if (!this.#asksDifficulty) this.#showSongs(true);
      } while (this.#listing?.unread && this.dialog.open);
    } catch (error) {
      setText(this.#hint, asSentence(/** @type {Error} */ (error).message));
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = steps.get(event.key);
    if (step) this.#point((this.#current + step + this.#items.length) % this.#items.length || 0, true);
    else if (event.key === 'Escape') this.dialog.close();
    else if (event.key === 'Enter' && event.target === this.#field) this.#items[this.#current]?.choose();
    else return;
    event.preventDefault();
    event.stopPropagation();
    if (step) this.#field.focus();
  }

  /** @type {(index: number, scrolls: boolean) => void} */
  #point(index, scrolls) {
    this.#current = index;
    [...this.#rows.children].forEach((row, i) => setAttribute(row, 'aria-current', i === index));
    if (scrolls) this.#rows.children[index]?.scrollIntoView({ block: 'nearest' });
  }

  /** @type {(items: {key: string, label: string, detail: string, choose: () => unknown}[], keepsPlace: boolean) => void} */
  #show(items, keepsPlace) {
    const was = this.#items[this.#current]?.key;
    const looks = (/** @type {typeof items} */ all) =>
      JSON.stringify(all.map(({ key, label }) => [key, label]));
    const isSame = looks(items) === looks(this.#items);
    this.#items = items;
    // Rows stay for as long as they can, so that none is replaced under a finger.
    if (!isSame) {
      this.#rows.replaceChildren(
        ...items.map(({ label, detail }, i) =>
          make(
            'li',
            {},
            make(
              'button',
              { onclick: () => this.#items[i].choose() },
              make('bdi', {}, label),
              make('small', {}, detail),
            ),
          ),
        ),
      );
    }
    this.#point(
      keepsPlace
        ? Math.max(
            items.findIndex(({ key }) => key === was),
            0,
          )
        : 0,
      !keepsPlace,
    );
  }

  /** @param {boolean} keepsPlace */
  #showSongs(keepsPlace) {
    if (!this.#listing) return;
    this.#asksDifficulty = false;
    const { songs, unread, faulty } = this.#listing;
    const all = songs.filter(({ list }) => list === this.#lists);
    const found = search(all, this.#field.value);
    const items = found.slice(0, mostRows).map((song) => ({
      key: song.file,
      label: labelOf(song),
      detail: song.file === ':demo' ? 'Built in' : [song.artist, song.name].filter(Boolean).join(' · '),
      choose: () => this.#choose(song),
    }));
    this.#show(items, keepsPlace);
    const hints = [
      found.length > mostRows && `These are ${mostRows} of ${found.length}. Search for the others.`,
      found.length === 0 && (all.length > 0 ? 'Nothing matches.' : 'The media folders hold no set list.'),
      !this.#lists && all.length === 1 && 'To list your own songs, add their folder in the console’s Set-up.',
      unread > 0 && `Reading ${unread} more titles…`,
      faulty.length > 0 &&
        `Left out, since they cannot be read: ${faulty.slice(0, 3).join(', ')}${faulty.length > 3 ? '…' : '.'}`,
    ];
    setText(this.#hint, hints.filter(Boolean).join(' '));
  }

  /** @param {ListedSong} song */
  async #choose(song) {
    const label = labelOf(song);
    /** @param {string} difficulty */
    const take = (difficulty) => {
      if (!this.dialog.open) return;
      if (!this.#take({ file: song.file, label, difficulty, beside: song.beside }))
        return this.dialog.close();
      this.#showSongs(true);
      setText(this.#hint, `Added ${label}.`);
      this.#field.select();
    };
    const reply =
      /\.(sm|ssc|osz)$/i.test(song.name) && (await this.#client.send('difficulties', [song.file]));
    /** @type {string[]} */
    const names = reply && reply.ok ? JSON.parse(reply.text).difficulties : [];
    if (names.length < 2) return take('');
    this.#asksDifficulty = true;
    this.#show(
      names.map((name) => ({
        key: name,
        label: difficultyLabel(name),
        detail: label,
        choose: () => take(name),
      })),
      false,
    );
    setText(this.#hint, 'Choose a difficulty.');
  }
}

/**
 * Gives null if the dialog is closed with none.
 * @type {(client: Client, about: {title: string, lists?: boolean}) => Promise<Choice | null>}
 */
export const chooseSong = (client, about) =>
  new Promise((resolve) => {
    /** @type {Choice | null} */
    let chosen = null;
    const { dialog } = new Picker(client, about, (choice) => !(chosen = choice));
    dialog.addEventListener('close', () => resolve(chosen));
  });

/**
 * Stays open, for one song after another.
 * @type {(client: Client, add: (choice: Choice) => void) => void}
 */
export function addSongs(client, add) {
  new Picker(client, { title: 'Add songs' }, (choice) => {
    add(choice);
    return true;
  });
}
