// What is playing, and the player's choices.
import { builtInRules } from '/tactus/index.js';

import { showSync } from '../../shared/connection.js';
import { find, make, setAttribute, setText } from '../../shared/dom.js';
import { keysFor, labelOf } from '../input/keys.js';
import { changeSettings, levels, settings } from '../settings.js';
import { isTicking } from '../song.js';

/** @import { Frame, Sync } from '/tactus/index.js' */

const [title, about, badge, keys] = ['#menu-title', '#menu-about', '#menu-sync', '#keys'].map((id) =>
  find(id),
);
const warnings = find('#menu-warnings');
const layouts = [...find('#layouts').querySelectorAll('button')];
for (const button of layouts) button.onclick = () => changeSettings({ layout: button.value });

/** @type {HTMLSelectElement} */
const rules = find('#rules');
rules.append(
  ...builtInRules().map(({ name }) => make('option', { selected: name === settings.rules }, name)),
);
rules.onchange = () => changeSettings({ rules: rules.value });

/** @type {HTMLSelectElement} */
const level = find('#level');
level.append(...levels.map((name) => make('option', { selected: name === settings.level }, name)));
level.onchange = () => changeSettings({ level: level.value });

for (const name of /** @type {const} */ (['pace', 'volume'])) {
  /** @type {HTMLInputElement} */
  const slider = find(`#${name}`);
  slider.valueAsNumber = settings[name];
  slider.oninput = () => changeSettings({ [name]: slider.valueAsNumber });
}

/** @type {(frame: Frame, heard: import('../heard_notes.js').HeardNotes) => string} */
function describe({ chart, bpm, state }, heard) {
  const hasNotes = Boolean(chart?.notes.length);
  const parts = [
    chart?.artist,
    chart?.difficulty,
    (hasNotes || isTicking(state)) && `${Math.round(bpm)} BPM`,
    !hasNotes && (heard.news || `Notes are made from the ${heard.applies ? 'song' : 'beat'}`),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** @type {(frame: Frame, sync: Sync, song: import('../song.js').Song, lanes: number) => void} */
export function showMenu(frame, sync, song, lanes) {
  setText(title, song.titleOf(frame));
  setText(about, song.isMissing ? 'Choose a song, or start the demo.' : describe(frame, song.heard));
  setText(warnings, song.warnings.join('\n'));
  level.disabled = !song.heard.applies;
  find('#restart').hidden = !song.isSong || frame.state === 'stopped';
  setText(find('#menu .play'), isTicking(frame.state) ? 'Join' : 'Play');
  showSync(badge, sync);
  for (const button of layouts) setAttribute(button, 'aria-pressed', button.value === settings.layout);
  const labels = keysFor(lanes).map(labelOf);
  if (keys.textContent !== labels.join(''))
    keys.replaceChildren(...labels.map((label) => make('kbd', {}, label)));
}
