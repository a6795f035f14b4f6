// The notes that are in sight.
import { countWhile } from '/tactus/time/search.js';
import { clamp } from '/tactus/time/units.js';

import { outlineHead } from './lanes.js';
import { amber, circle, glow, grey, laneColour, red } from './paint.js';

/** @import { JudgedChart, Note, Outcome } from '/tactus/index.js' */
/** @import { Field } from './field.js' */

/** A note fades out between its target and this progress. */
export const gone = 1.2;
/** More cannot be told apart, and would only slow the frames down. */
const mostInSight = 600;

/** @type {WeakMap<JudgedChart, number[]>} For each note, the latest time that it or an earlier one ends. */
const latestEnds = new WeakMap();

/**
 * Those that start before `to` and end from `from` on.
 * @param {JudgedChart} chart
 * @param {number} from
 * @param {number} to
 */
export function notesBetween(chart, from, to) {
  let latest = -Infinity;
  const ends =
    latestEnds.get(chart) ?? chart.notes.map(({ time, end }) => (latest = Math.max(latest, end ?? time)));
  latestEnds.set(chart, ends);
  const first = countWhile(ends, (end) => end < from);
  const last = countWhile(chart.notes, (note) => note.time < to);
  return chart.notes
    .slice(first, last)
    .filter(({ time, end }) => (end ?? time) >= from)
    .slice(0, mostInSight);
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number) => void} */
function drawMine(pen, x, y, radius) {
  pen.beginPath();
  for (let point = 0; point < 16; ++point) {
    const reach = radius * (point % 2 ? 0.66 : 1);
    pen.lineTo(x + reach * Math.cos((point * Math.PI) / 8), y + reach * Math.sin((point * Math.PI) / 8));
  }
  pen.fillStyle = red;
  pen.fill();
  circle(pen, x, y, radius * 0.45);
  pen.fillStyle = '#1a0710';
  pen.fill();
}

/**
 * A roll's body is striped.
 * @type {(pen: CanvasRenderingContext2D, field: Field, note: Note, head: number, tail: number) => void}
 */
function drawBody(pen, field, note, head, tail) {
  const [from, to] = [clamp(tail, 0, gone), clamp(head, 0, gone)];
  field.outline(pen, note.lane, from, to, field.layout === 'falling' ? 0.6 : 0.44);
  pen.fill();
  if (note.kind !== 'roll') return;
  const stripe = 0.04;
  for (let at = tail + stripe * Math.ceil((from - tail) / stripe); at < to; at += stripe) {
    field.outline(pen, note.lane, at, Math.min(at + stripe / 2, to), field.layout === 'falling' ? 0.6 : 0.44);
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Field} field
 * @param {Note} note
 * @param {Outcome} outcome
 * @param {(time: number) => number} progressAt
 */
export function drawNote(pen, field, note, outcome, progressAt) {
  if (outcome === 'hit' || outcome === 'exploded') return;
  const isHeld = outcome === 'holding';
  const isLost = outcome === 'miss' || outcome === 'dropped';
  const head = isHeld ? 1 : progressAt(note.time);
  const tail = Math.min(progressAt(note.end ?? note.time), head);
  const colour = isLost ? grey : note.kind === 'roll' ? amber : laneColour(note.lane, field.lanes);
  /** @param {number} progress */
  const opacity = (progress) => clamp(Math.min(progress * 16, (gone - progress) / (gone - 1)), 0, 1);

  pen.fillStyle = colour;
  if (note.end !== null) {
    pen.globalAlpha = (isHeld ? 0.7 : 0.38) * opacity(Math.max(tail, Math.min(head, 1)));
    drawBody(pen, field, note, head, tail);
    const end = field.place(note.lane, tail);
    pen.globalAlpha = opacity(tail);
    outlineHead(pen, field, end.x, end.y, end.scale * (field.layout === 'falling' ? 0.74 : 0.65));
    pen.fill();
  }
  if (opacity(head) === 0) return;
  const { x, y, scale } = field.place(note.lane, head);
  const light = note.kind === 'mine' ? red : colour;
  if (!isLost)
    glow(pen, light, x, y, field.size * scale * (isHeld ? 1.1 : 0.75), opacity(head) * (isHeld ? 0.7 : 0.45));
  pen.globalAlpha = opacity(head);
  if (note.kind === 'mine') {
    drawMine(pen, x, y, Math.min(field.size * 0.34, 28) * scale);
    return;
  }
  outlineHead(pen, field, x, y, scale);
  pen.fill();
  if (isLost) return;
  pen.strokeStyle = '#ffffffd0';
  pen.lineWidth = 2 * scale;
  pen.stroke();
  if (field.layout === 'falling') return;
  pen.fillStyle = '#ffffffd0';
  outlineHead(pen, field, x, y, scale * 0.3);
  pen.fill();
}
