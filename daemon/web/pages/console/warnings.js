// What has gone wrong in the daemon. A new warning shows at once, and is counted in the header until it is read.
import { find, make, setAttribute, setText } from '../shared/dom.js';
import { notify } from '../shared/notice.js';
import { button } from './buttons.js';
import { goTo } from './views.js';

/** @import { Desk } from './desk.js' */

/** A warning from before the page was opened is still news for this long. */
const freshSeconds = 10;

/** @param {number} seconds */
function ageText(seconds) {
  if (seconds < 60) return 'just now';
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min ago` : `${Math.floor(seconds / 3600)} h ago`;
}

/** @param {Desk} desk */
export function setUpWarnings(desk) {
  const panel = find('#warnings');
  const list = find('ul', panel);
  /** The numbers of the newest warning that is listed and that has been read. Each daemon counts from 1. */
  let known = { boot: '', listed: 0, read: 0 };

  const unread = button('#unread', () => {
    known.read = known.listed;
    unread.hidden = true;
    goTo('show');
    panel.scrollIntoView({ block: 'nearest' });
  });

  desk.watch(({ warnings }) => {
    const { boot } = desk.client.sync();
    const first = boot !== known.boot;
    if (first) known = { boot, listed: 0, read: 0 };
    const newestFirst = warnings.slice().reverse();
    const added = newestFirst.filter(({ number }) => number > known.listed);
    if (first || added.length > 0) {
      known.listed = newestFirst[0]?.number ?? 0;
      list.replaceChildren(
        ...newestFirst.map(({ text }) => make('li', {}, make('bdi', {}, text), make('small'))),
      );
    }
    const news = added.filter((warning) => !first || warning.age_s < freshSeconds);
    const more = news.length > 1 ? ` (and ${news.length - 1} more)` : '';
    if (news.length > 0) notify(news[0].text + more, 'warning');

    newestFirst.forEach((warning, i) => {
      list.children[i].classList.toggle('unread', warning.number > known.read);
      setText(find('small', list.children[i]), ageText(warning.age_s));
    });
    const count = warnings.filter(({ number }) => number > known.read).length;
    panel.hidden = warnings.length === 0;
    unread.hidden = count === 0;
    setText(unread, String(count));
    setAttribute(unread, 'aria-label', count === 1 ? '1 new warning' : `${count} new warnings`);
  });
}
