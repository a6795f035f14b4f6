// The set list as it runs: GO, what stands by, and the songs.
import { find, make, setAttribute, setText } from '../../shared/dom.js';
import { orRefusal } from '../../shared/notice.js';
import { clockText } from '../../shared/numbers.js';
import { button } from '../buttons.js';
import { chooseAndLoad } from '../songs.js';
import { editSetList } from './set_list_form.js';

/** @import { Desk, Status } from '../desk.js' */
/** @typedef {{number: number, title: string, length: number | null, then: string}} Listed */

/** @type {Record<string, string>} */
const sequels = { continue: 'goes on', crossfade: 'cross-fades' };

/** A song that starts with a vamp is not in it until it has begun. @param {Status} status */
const vampOf = ({ vamp, set, state }) => ((set ? !set.cued : state === 'playing') ? vamp : undefined);

/** @param {Status} status */
function meaningOfGo(status) {
  const { set } = status;
  const vamp = vampOf(status);
  if (vamp) return vamp === 'repeating' ? 'Leave the vamp' : 'Leaving the vamp…';
  if (!set?.standby) return 'The set list is over';
  // A rehearsal or the editor may have left the song in its middle.
  const from = set.cued && status.position >= 1 ? `From ${clockText(status.position)} in ` : '';
  return `${from}${set.standby.number} · ${set.standby.title}`;
}

/** One reply may not hold them all. @param {Desk} desk */
async function fetchSongs(desk) {
  /** @type {Listed[]} */
  const songs = [];
  for (;;) {
    const part = await desk.ask('setlist', songs.length + 1);
    if (!part) return null;
    songs.push(...part.songs);
    if (part.songs.length === 0 || songs.length >= part.total) return songs;
  }
}

/** @type {(desk: Desk, song: Listed) => HTMLElement} */
function makeRow(desk, { number, title, length, then }) {
  const facts = [sequels[then], length !== null && clockText(length)].filter(Boolean).join(' · ');
  const parts = [make('span', {}, String(number)), make('bdi', {}, title), make('small', {}, facts)];
  return make('li', {}, make('button', { onclick: () => desk.send('standby', number) }, ...parts));
}

/** @param {Desk} desk */
export function setUpSetList(desk) {
  async function go() {
    const { set } = desk.status;
    if (
      vampOf(desk.status) ||
      (await desk.confirm(`Start ${set?.standby?.title} now, over what is playing?`, 'GO'))
    )
      await desk.send('go');
  }
  const goes = [button('#go', go), button('#dock-go', go)];
  const steps = [button('#previous', () => desk.send('previous')), button('#next', () => desk.send('next'))];
  const edit = button('#set-edit', () => orRefusal(editSetList(desk, false)));
  button('#set-new', () => orRefusal(editSetList(desk, true)));
  button('#set-open', () => chooseAndLoad(desk, { lists: true }));
  const list = find('#set ol');
  let listed = '';
  let pointed = 0;

  desk.watch(async (status) => {
    const { set } = status;
    const vamp = vampOf(status);
    find('#running').hidden = goes[1].hidden = !set && !vamp;
    find('#set').classList.toggle('empty', !set && !vamp);
    for (const element of [edit, ...steps]) element.hidden = !set;
    for (const element of goes) element.disabled = vamp ? vamp === 'leaving' : !set?.standby;
    setText(find('#go bdi'), meaningOfGo(status));

    const edition = `${desk.client.sync().boot} ${set?.edition} ${status.may_control}`;
    if (listed !== edition) {
      listed = edition;
      const songs = set ? await fetchSongs(desk) : [];
      if (listed === edition) list.replaceChildren(...(songs ?? []).map((song) => makeRow(desk, song)));
      if (!songs && status.may_control) listed = '';
      pointed = 0;
    }
    const standby = desk.status.set?.standby?.number ?? 0;
    [...list.children].forEach((row, index) => {
      setAttribute(row, 'aria-current', index + 1 === standby);
      row.classList.toggle('playing', index + 1 === desk.status.set?.number && index + 1 !== standby);
    });
    const row = /** @type {HTMLElement | undefined} */ (list.children[standby - 1]);
    // Only the list scrolls, and not the page under the operator's thumb.
    if (row && pointed !== standby) list.scrollTop = row.offsetTop - row.offsetHeight * 1.5;
    pointed = standby;
  });
}
