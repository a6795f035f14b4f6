// What is read from across the room: the lights, the tempo, the count and the state.
import { Pulse } from '/tactus/index.js';
import { isTicking } from '/tactus/timeline/timeline.js';

import { find, make, setAttribute, setText } from '../shared/dom.js';
import { hasBeat, hasSong, isChasing } from './desk.js';

/** @import { Frame } from '/tactus/index.js' */
/** @import { Desk, Status } from './desk.js' */

const mostLights = 16;
const sourceTitles = {
  song: 'No song',
  metronome: 'Metronome',
  listen: 'Live input',
  link: 'Ableton Link',
  position: 'Another player',
  ltc: 'LTC',
  mtc: 'MIDI timecode',
  midi: 'MIDI clock',
};

/** @param {Status} status */
function showStatus(status) {
  const title = hasSong(status)
    ? status.title || 'Untitled'
    : ((isChasing(status) || status.recognised) && status.title) || sourceTitles[status.source];
  setText(find('#title'), title);
  setText(find('title'), `${title} · Tactus`);
  const percent = Math.round(status.speed * 1000) / 10;
  const notes = [percent !== 100 && `${percent}% speed`, status.timecode].filter(Boolean);
  setText(find('#pace'), notes.join(' · '));
  find('#pace').hidden = notes.length === 0;
  find('#hearing').hidden = !status.input;
  if (!status.input) return;
  const meters = { confidence: status.confidence, 'bar-confidence': status.bar_confidence };
  for (const [id, share = 0] of Object.entries(meters)) {
    setAttribute(find(`#${id}`), 'value', share);
    setText(find(`#${id}-text`), `${Math.round(share * 100)}%`);
  }
  const { peak, clipping } = status.input;
  const decibels = Math.round(20 * Math.log10(Math.max(peak, 0.001)));
  setAttribute(find('#level'), 'value', clipping ? 0 : decibels);
  setText(
    find('#level-text'),
    clipping ? 'Clipping' : peak > 0 ? `${decibels} dB`.replace('-', '−') : 'None',
  );
  find('#level-text').classList.toggle('clipping', clipping);
}

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpStage(desk) {
  const [lights, state, bpm, count, meter] = ['#lights', '#state', '#bpm', '#count', '#meter'].map((id) =>
    find(id),
  );
  const dockCount = find('#dock-count');
  const pulse = new Pulse({ peak: 2, recovery: 0.3 });
  desk.watch(showStatus);

  /** @param {Frame} frame */
  function drawLights(frame) {
    const wanted = Math.min(frame.tempo.placeOf(frame.beat).beatsInBar, mostLights);
    if (lights.children.length !== wanted) {
      lights.replaceChildren(
        ...Array.from({ length: wanted }, (_, beat) => make('span', {}, String(beat + 1))),
      );
      lights.classList.toggle('many', wanted > 8);
    }
    const lit = isTicking(frame.state) ? frame.beatInBar % wanted : -1;
    for (let beat = 0; beat < wanted; ++beat) lights.children[beat].classList.toggle('lit', beat === lit);
    lights.style.setProperty('--glow', (pulse.scale(frame) / 2).toFixed(2));
  }

  return (frame) => {
    const { status } = desk;
    const known = hasBeat(frame, status);
    drawLights(frame);
    setText(state, desk.client.sync().boot ? frame.state : '');
    setAttribute(state, 'data-state', frame.state);
    // A tap or a nudge bends the metronome's tempo for a moment; the status has the one that it will keep.
    setText(bpm, known ? (status.source === 'metronome' ? status.bpm : frame.bpm).toFixed(1) : '–');
    // Musicians count from 1, and a lead-in backwards from -1.
    setText(count, known ? `${frame.bar < 0 ? frame.bar : frame.bar + 1}·${frame.beatInBar + 1}` : '–');
    setText(dockCount, count.textContent ?? '');
    setText(meter, known ? `${frame.meter.beats}/${frame.meter.unit}` : '–');
  };
}
