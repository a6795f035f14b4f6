// The list of what the daemon can load.
import { command, connect } from '../shared/connection.js';
import { find, make, setText } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { button } from './buttons.js';

/** @import { Desk } from './desk.js' */
/** @typedef {{file: string, name: string}} Song */

/**
 * A connection carries one command at a time, so one that waits for the daemon's disk gets its own. Stop must
 * never wait behind it.
 * @param {string} verb
 * @param {string[]} args
 */
async function errand(verb, args) {
  const client = connect();
  const reply = await command(client, verb, args);
  client.close();
  return reply;
}

/** @param {Desk} desk */
export function setUpSongs(desk) {
  /** @type {HTMLDialogElement} */
  const dialog = find('#songs');
  /** @type {HTMLInputElement} */
  const filter = find('input', dialog);

  /** @param {Song} song */
  async function load({ file, name }) {
    dialog.close();
    if (!(await desk.confirm(`Load ${name}?`, 'Load'))) return;
    notify(`Loading ${name}…`);
    if (!(await errand('load', [file])).ok) return;
    await desk.refresh();
    notify(`Loaded ${name}`);
  }

  let asking = false;
  /** One question at a time, because a search reads the daemon's disk. */
  async function search() {
    if (asking) return;
    asking = true;
    const text = filter.value.trim();
    const reply = await errand('songs', text ? [text] : []);
    asking = false;
    if (text !== filter.value.trim()) await search();
    else if (reply.ok) show(JSON.parse(reply.text), text);
  }

  /** @type {(found: {songs: Song[], total: number}, text: string) => void} */
  function show({ songs, total }, text) {
    const rows = songs.map((song) =>
      make('li', {}, make('button', { onclick: () => load(song) }, song.name)),
    );
    find('ul', dialog).replaceChildren(...rows);
    let hint = '';
    if (total > songs.length) hint = `These are ${songs.length} of ${total}. Search for the others.`;
    else if (text && total === 0) hint = 'No song matches.';
    else if (!text && total <= 1) hint = 'To list your own songs, start the daemon with --media-folder.';
    setText(find('.hint', dialog), hint);
  }

  filter.oninput = search;
  button('#songs-open', () => {
    dialog.showModal();
    // A phone's keyboard would cover the list.
    if (matchMedia('(pointer: coarse)').matches) filter.blur();
    return search();
  });
}
