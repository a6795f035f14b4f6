// The list of what the daemon can load.
import { command, connect } from '../shared/connection.js';
import { find, make, setText } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { button } from './buttons.js';

/** @import { Client } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */
/** @typedef {{file: string, name: string}} Song */

/**
 * The connection that lists and loads songs, which is open while anything uses it. The daemon keeps a client's
 * seek, loop or tempo for the song that it is loading, and the console's controls mean the song that is on show.
 */
class Loader {
  /** @type {Client | null} */
  #client = null;
  #users = 0;

  /** @param {(client: Client) => Promise<unknown>} work */
  async use(work) {
    const client = (this.#client ??= connect());
    ++this.#users;
    await work(client);
    if (--this.#users > 0) return;
    client.close();
    this.#client = null;
  }
}

/** @param {Desk} desk */
export function setUpSongs(desk) {
  /** @type {HTMLDialogElement} */
  const dialog = find('#songs');
  /** @type {HTMLInputElement} */
  const filter = find('input', dialog);
  const loader = new Loader();

  /** @type {(client: Client, song: Song) => Promise<void>} */
  async function load(client, { file, name }) {
    dialog.close();
    if (!(await desk.confirm(`Load ${name}?`, 'Load'))) return;
    notify(`Loading ${name}…`);
    const { ok, text: warnings } = await command(client, 'load', [file]);
    if (!ok) return;
    await desk.refresh();
    notify(`Loaded ${name}\n${warnings}`.trim(), warnings ? 'warning' : 'news');
  }

  let asking = false;
  /**
   * One question at a time, because a search reads the daemon's disk.
   * @param {Client} client
   */
  async function search(client) {
    if (asking) return;
    asking = true;
    const text = filter.value.trim();
    const reply = await command(client, 'songs', text ? [text] : []);
    asking = false;
    if (text !== filter.value.trim()) await search(client);
    else if (reply.ok) show(JSON.parse(reply.text), text);
  }

  /** @type {(found: {songs: Song[], total: number}, text: string) => void} */
  function show({ songs, total }, text) {
    const rows = songs.map((song) =>
      make(
        'li',
        {},
        make('button', { onclick: () => loader.use((client) => load(client, song)) }, song.name),
      ),
    );
    find('ul', dialog).replaceChildren(...rows);
    let hint = '';
    if (total > songs.length) hint = `These are ${songs.length} of ${total}. Search for the others.`;
    else if (text && total === 0) hint = 'No song matches.';
    else if (!text && total <= 1) hint = 'To list your own songs, start the daemon with --media-folder.';
    setText(find('.hint', dialog), hint);
  }

  filter.oninput = () => loader.use(search);
  button('#songs-open', () => {
    dialog.showModal();
    // A phone's keyboard would cover the list.
    if (matchMedia('(pointer: coarse)').matches) filter.blur();
    // A load that first had to connect could reach the daemon after a stop that was meant to cancel it.
    loader.use(() => new Promise((closed) => dialog.addEventListener('close', closed, { once: true })));
    return loader.use(search);
  });
}
