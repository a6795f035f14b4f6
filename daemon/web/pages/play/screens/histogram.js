import { clamp } from '/tactus/time/units.js';

import { make } from '../../shared/dom.js';

/** On either side of the bin of errors near zero. */
const binsEachWay = 15;

/**
 * @param {HTMLElement} figure
 * @param {{error: number, colour: string}[]} hits In seconds. A bin has the colour of its hit nearest to zero.
 * @param {number} leastRange How far the axis reaches either way, unless an error is larger.
 */
export function showHistogram(figure, hits, leastRange) {
  const sorted = [...hits].sort((a, b) => Math.abs(b.error) - Math.abs(a.error));
  const binMs = Math.ceil(
    (Math.max(leastRange, Math.abs(sorted[0]?.error ?? 0)) * 1000) / binsEachWay - 1e-9,
  );
  const bins = Array.from({ length: 2 * binsEachWay + 1 }, () => ({ count: 0, colour: '' }));
  for (const { error, colour } of sorted) {
    const bin = bins[binsEachWay + clamp(Math.round((error * 1000) / binMs), -binsEachWay, binsEachWay)];
    ++bin.count;
    bin.colour = colour;
  }
  const most = Math.max(1, ...bins.map(({ count }) => count));
  const bars = bins.map(({ count, colour }, index) => {
    const bar = make('div', { title: `${count} near ${(index - binsEachWay) * binMs} ms` });
    Object.assign(bar.style, { height: `${(100 * count) / most}%`, background: colour });
    return bar;
  });
  const range = binMs * binsEachWay;
  const axis = [`${range} ms early`, '0', `${range} ms late`].map((text) => make('span', {}, text));
  figure.replaceChildren(
    make('div', { className: 'bins', role: 'img', ariaLabel: 'Histogram of timing errors' }, ...bars),
    make('figcaption', {}, ...axis),
  );
}
