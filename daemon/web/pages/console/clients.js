// Who follows the daemon, and how well their clocks agree with it.
import { find, make, setText } from '../shared/dom.js';

/** @import { Desk } from './desk.js' */
/**
 * @typedef {object} Follower
 * @property {string} address
 * @property {'udp' | 'websocket'} transport
 * @property {number} round_trip_ms
 * @property {number} uncertainty_ms
 * @property {number} heard_s
 * @property {boolean} you
 */

const quietSeconds = 5;

/** @param {Follower} client */
function qualityOf({ heard_s: heard, uncertainty_ms: uncertainty, round_trip_ms: roundTrip }) {
  if (heard > quietSeconds) return { grade: 'poor', text: `quiet for ${Math.round(heard)} s` };
  // A client reports on its clock only from its second ping on.
  if (roundTrip === 0) return { grade: 'fair', text: 'syncing' };
  const grade = uncertainty <= 2 ? 'good' : uncertainty <= 10 ? 'fair' : 'poor';
  return { grade, text: `${grade} ±${Math.max(uncertainty, 0.1).toFixed(1)} ms` };
}

/** @param {Follower} client */
function makeRow(client) {
  const kind = client.you ? 'This page' : client.transport === 'udp' ? 'Program' : 'Browser';
  const { grade, text } = qualityOf(client);
  const roundTrip = `round trip ${client.round_trip_ms.toFixed(1)} ms`;
  return make(
    'li',
    {},
    make('div', {}, kind, make('small', {}, client.address)),
    make('div', { className: grade }, text, make('small', {}, roundTrip)),
  );
}

/** @param {Desk} desk */
export function setUpClients(desk) {
  const list = find('#clients ul');
  desk.watch((status) => setText(find('#client-count'), String(status.clients)));
  desk.repeat(
    async () => {
      // To a page that has no key, the daemon tells only their number.
      if (!desk.status.may_control) return list.replaceChildren();
      const reply = await desk.client.send('clients');
      if (!reply.ok) return;
      /** @type {{clients: Follower[], total: number}} */
      const { clients, total } = JSON.parse(reply.text);
      // The daemon puts the worst first, which would shuffle the rows as their figures waver.
      list.replaceChildren(...clients.sort((a, b) => a.address.localeCompare(b.address)).map(makeRow));
      if (total > clients.length)
        list.append(make('li', { className: 'dim' }, `and ${total - clients.length} in better sync`));
    },
    () => 1000,
  );
}
