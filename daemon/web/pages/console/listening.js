// What only listening has: the place in the phrase, the corrections in force, and the recognised song.
import { isTicking } from '/tactus/timeline/timeline.js';

import { find, make, setText } from '../shared/dom.js';
import { button } from './buttons.js';

/** @import { Cue, Frame } from '/tactus/index.js' */
/** @import { Desk, Status } from './desk.js' */

const phraseBars = 8;
const certainties = {
  sure: 'Recognised. Its cues are running.',
  doubtful: 'Recognised, but its cues wait until the sound bears it out.',
  ambiguous: 'Recognised, but the music repeats here. Its cues wait until the place is sure.',
};

/** @param {Status} status */
function correctionsOf({ hold, corrections: made = {} }) {
  const { nudge_ms: nudge, range, rejected } = made;
  return [
    made.tempo && 'Your tempo',
    made.octave && 'Doubled or halved',
    made.phase && 'Shifted',
    made.bar && 'Your beat 1',
    made.phrase && 'Your phrase',
    nudge && `${nudge < 0 ? '−' : '+'}${Math.abs(Math.round(nudge))} ms`,
    hold && 'Held',
    range && `${range[0]}–${range[1]} BPM`,
    rejected && `${rejected} rejected`,
  ].flatMap((text) => text || []);
}

/** @param {Status} status */
function showRecognition({ library, recognised }) {
  const row = find('#recognition');
  row.hidden = !library;
  if (!library) return;
  find('#reject').hidden = !recognised;
  setText(find('span', row), recognised ? certainties[recognised] : 'No song of the library is recognised.');
  const facts = [
    `${library.songs} ${library.songs === 1 ? 'song' : 'songs'} in the library`,
    library.waiting > 0 && `${library.waiting} still to be read`,
    library.held_back_cues > 0 && `${library.held_back_cues} cues held back`,
  ];
  setText(find('small', row), facts.filter(Boolean).join(' · '));
}

/**
 * A recognised song's phrases start with its sections.
 * @type {(frame: Frame, sections: Cue[]) => number}
 */
function phraseBarOf({ position, tempo }, sections) {
  const section = sections.findLast(({ time }) => time <= position + 0.001) ?? sections[0];
  if (!section) return 0;
  return tempo.placeOf(Math.round(tempo.beatsAt(section.time))).bar - (Number(section.arguments[0]) || 1) + 1;
}

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpListening(desk) {
  const phrase = button('#phrase', () => desk.send('phrase'));
  const shift = button('#shift', () => desk.send('shift'));
  button('#reject', () => desk.send('reject'));
  const list = find('#corrections');
  const place = find('#phrase-place b');
  const bars = [...find('#phrase-place').querySelectorAll('i')];
  /** @type {{among?: Cue[], cues: Cue[]}} */
  let sections = { cues: [] };

  desk.watch((status) => {
    const listening = status.source === 'listen';
    find('#listening').hidden = !listening;
    showRecognition(listening ? status : { ...status, library: undefined });
    phrase.disabled = !isTicking(status.state);
    shift.disabled = phrase.disabled || Boolean(status.recognised);
    const texts = correctionsOf(status);
    if (list.textContent !== texts.join(''))
      list.replaceChildren(...texts.map((text) => make('li', { className: 'tag' }, text)));
  });

  return (frame) => {
    if (!desk.status.input) return;
    const cues = frame.chart?.cues;
    if (sections.among !== cues)
      sections = { among: cues, cues: cues?.filter(({ id }) => id === 'music/section') ?? [] };
    const first = desk.status.phrase_bar ?? phraseBarOf(frame, sections.cues);
    const bar = isTicking(frame.state) ? (((frame.bar - first) % phraseBars) + phraseBars) % phraseBars : -1;
    setText(place, bar < 0 ? '–' : `Bar ${bar + 1} of ${phraseBars}`);
    bars.forEach((mark, index) => mark.classList.toggle('lit', index <= bar));
  };
}
