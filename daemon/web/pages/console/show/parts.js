// The song's sections, to jump to and to loop, and its stems' faders.
import { sectionsOf } from '/tactus/chart/sections.js';
import { fromSeconds, toSeconds } from '/tactus/time/units.js';

import { find, make, setAttribute } from '../../shared/dom.js';
import { button, isPressed, setPressed } from '../buttons.js';
import { hasSong, isHalted } from '../desk.js';

/** @import { Chart, Frame } from '/tactus/index.js' */
/** @import { Desk } from '../desk.js' */
/** @typedef {{name: string, begin: number, end: number}} Section */

const mostSections = 100;
const fadeOutSeconds = 4;
/** A fader's step takes this long, so that it makes no click. */
const stepSeconds = 0.05;

/** @type {(desk: Desk, name: string) => {name: string, element: HTMLElement, show: (gain: number) => void}} */
function makeStem(desk, name) {
  const fader = make('input', {
    type: 'range',
    min: '0',
    max: '1',
    step: '0.01',
    ariaLabel: `Level of ${name}`,
  });
  const mute = make('button', { className: 'mute', ariaLabel: `Mute ${name}` }, 'Mute');
  let loudest = 1;
  let sending = false;
  /** One command at a time, and then the level that the fader has got to. */
  async function send() {
    if (sending) return;
    sending = true;
    for (let sent; sent !== fader.value;)
      await desk.send('fade', Number((sent = fader.value)), stepSeconds, name);
    sending = false;
  }
  fader.oninput = send;
  mute.onclick = () => desk.send('fade', isPressed(mute) ? loudest : 0, stepSeconds, name);
  return {
    name,
    element: make('li', {}, make('bdi', { title: name }, name), fader, mute),
    show(gain) {
      if (!sending && !fader.matches(':active')) fader.valueAsNumber = gain;
      if (gain > 0 && gain === Math.round(gain * 100) / 100) loudest = gain;
      setPressed(mute, gain === 0);
    },
  };
}

/** @param {Desk} desk */
function setUpStems(desk) {
  /** @type {ReturnType<typeof makeStem>[]} */
  let rows = [];
  desk.watch(({ stems = [] }) => {
    if (stems.length !== rows.length || stems.some(({ name }, i) => name !== rows[i].name)) {
      rows = stems.map(({ name }) => makeStem(desk, name));
      find('#stems').replaceChildren(...rows.map(({ element }) => element));
    }
    stems.forEach(({ gain }, i) => rows[i].show(gain));
  });
}

/**
 * @param {Desk} desk
 * @returns {(frame: Frame) => void} Draws a frame.
 */
export function setUpParts(desk) {
  setUpStems(desk);
  const [panel, holder] = [find('#parts'), find('#sections')];
  /** @type {{chart: Chart | null, all: Section[], current?: Section}} */
  let known = { chart: null, all: [] };

  /** @param {Section} section */
  async function jump({ name, begin }) {
    if (await desk.confirm(`Go to ${name} at the next bar?`, 'Go there')) await desk.sendOnBar('seek', begin);
  }
  const loop = button('#loop-section', () => {
    if (isPressed(loop)) return desk.send('loop', 'off');
    return known.current && desk.send('loop', known.current.begin, known.current.end);
  });
  const fade = button(
    '#fade-out',
    async () =>
      (await desk.confirm('Fade out and stop?', 'Fade out')) && desk.send('fade', 'out', fadeOutSeconds),
  );
  desk.watch((status) => {
    const { loop: range, stems = [], state } = status;
    panel.hidden = !hasSong(status) || known.all.length + stems.length === 0;
    setPressed(
      loop,
      known.all.some(
        ({ begin, end }) => range && Math.abs(range[0] - begin) + Math.abs(range[1] - end) < 0.002,
      ),
    );
    loop.hidden = known.all.length === 0;
    loop.disabled = !known.current && !isPressed(loop);
    fade.disabled = isHalted(state);
  });

  return ({ chart, position, length }) => {
    if (chart !== known.chart) {
      const sections = chart ? sectionsOf(chart, fromSeconds(length ?? 1e6)).slice(0, mostSections) : [];
      known = {
        chart,
        all: sections.map(({ name, range }) => ({
          name,
          begin: toSeconds(range.begin),
          end: toSeconds(range.end),
        })),
      };
      holder.replaceChildren(
        ...known.all.map((section) =>
          make('button', { onclick: () => jump(section) }, make('bdi', {}, section.name)),
        ),
      );
    }
    const current = known.all.findLast(({ begin, end }) => begin <= position + 0.001 && position < end);
    if (current === known.current) return;
    known.current = current;
    known.all.forEach((section, index) =>
      setAttribute(holder.children[index], 'aria-current', section === current),
    );
  };
}
