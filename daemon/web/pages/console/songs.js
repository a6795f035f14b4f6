// Choosing and loading a song, and its difficulty.
import { command, connect } from '../shared/connection.js';
import { Difficulties } from '../shared/difficulties.js';
import { find } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { chooseSong, loadArguments } from '../shared/song_picker.js';
import { button } from './buttons.js';

/** @import { Client, Frame } from '/tactus/index.js' */
/** @import { Desk } from './desk.js' */

/**
 * Gives `work` a connection for loading. The daemon keeps a client's seek, loop or tempo for the song that it is
 * loading, and the console's controls mean the song that is on show.
 * @template T
 * @param {(client: Client) => Promise<T>} work
 */
async function withLoader(work) {
  const client = connect();
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

/** @type {(desk: Desk, client: Client, args: string[], label: string) => Promise<boolean>} */
async function load(desk, client, args, label) {
  notify(`Loading ${label}…`);
  const { ok, text: warnings } = await command(client, 'load', args);
  if (!ok) return false;
  await desk.refresh();
  notify(`Loaded ${label}\n${warnings}`.trim(), warnings ? 'warning' : 'news');
  return true;
}

/**
 * Throws with the cause.
 * @type {(desk: Desk, file: string) => Promise<void>}
 */
export const loadSetList = (desk, file) =>
  withLoader(async (client) => {
    const { ok, text } = await client.send('load', [file]);
    if (!ok) throw new Error(text);
    await desk.refresh();
    notify(`The set list is ready.\n${text}`.trim(), text ? 'warning' : 'news');
  });

/**
 * The connection opens with the dialog: a load that first had to connect could reach the daemon after a stop
 * that was meant to cancel it.
 * @type {(desk: Desk, how?: {lists?: boolean, paused?: boolean}) => Promise<boolean>}
 */
export const chooseAndLoad = (desk, { lists = false, paused = false } = {}) =>
  withLoader(async (client) => {
    const choice = await chooseSong(desk.client, {
      title: lists ? 'Open a set list' : 'Choose a song',
      lists,
    });
    if (!choice || !(lists || (await desk.confirm(`Load ${choice.label}?`, 'Load')))) return false;
    const loading = load(desk, client, loadArguments(choice), choice.label);
    if (paused) client.send('pause');
    return loading;
  });

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpSongs(desk) {
  button('#songs-open', () => chooseAndLoad(desk));
  /** @type {HTMLSelectElement} */
  const select = find('#difficulty');
  /** @param {string[]} args */
  async function change(args) {
    const label = select.selectedOptions[0].text;
    select.blur();
    return (
      (await desk.confirm(`Start again with ${label}?`, 'Load')) &&
      withLoader((client) => load(desk, client, args, label))
    );
  }
  const difficulties = new Difficulties(
    desk.client,
    select,
    change,
    (hasChoice) => (select.hidden = !hasChoice),
  );
  return ({ chart }) => difficulties.follow(desk.status.may_control ? chart : null);
}
