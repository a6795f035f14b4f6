// The console's three views share one page, so that GO, the warnings and unsaved cues go along.
import { setAttribute } from '../shared/dom.js';

const views = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('[data-view]')]);
let current = 'show';

export const currentView = () => current;

function showView() {
  const wanted = location.hash.slice(1);
  current = views.some(({ dataset }) => dataset.view === wanted) ? wanted : 'show';
  document.body.dataset.shown = current;
  for (const view of views) view.hidden = view.dataset.view !== current;
  for (const link of document.querySelectorAll('nav a'))
    setAttribute(link, 'aria-current', link.getAttribute('href') === `#${current}` ? 'page' : 'false');
}

/** @param {string} view */
export function goTo(view) {
  history.replaceState(null, '', `#${view}`);
  showView();
}

addEventListener('hashchange', showView);
showView();
