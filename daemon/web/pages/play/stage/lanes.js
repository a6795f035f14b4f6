// The lanes, their targets, and the lines of the beats.
import { keysFor, labelOf } from '../input/keys.js';
import { circle, glow, laneColour, violet } from './paint.js';

/** @import { Field } from './field.js' */

/** Lanes run on past their targets, out of the window. */
const beyond = 1.6;
const touchOnly = matchMedia('(pointer: coarse)');

/**
 * Outlines a note or a target: a bar where notes fall, and otherwise a disc.
 * @type {(pen: CanvasRenderingContext2D, field: Field, x: number, y: number, scale: number) => void}
 */
export function outlineHead(pen, field, x, y, scale) {
  if (field.layout !== 'falling') {
    circle(pen, x, y, field.size * 0.34 * scale);
    return;
  }
  const half = field.size * 0.42 * scale;
  const radius = Math.min(12 * scale, half);
  pen.beginPath();
  pen.arc(x - half + radius, y, radius, Math.PI / 2, -Math.PI / 2);
  pen.arc(x + half - radius, y, radius, -Math.PI / 2, Math.PI / 2);
  pen.closePath();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Field} field
 * @param {(lane: number) => boolean} isDown
 */
export function drawLanes(pen, field, isDown) {
  const isFan = field.layout === 'fan';
  const end = isFan ? 1 : beyond;
  for (let lane = 0; lane < field.lanes; ++lane) {
    pen.globalAlpha = 1;
    field.outline(pen, lane, 0, end, isFan ? 0.68 : 1);
    pen.fillStyle = isFan ? '#070816a8' : '#070816dc';
    pen.fill();
    pen.closePath();
    pen.lineWidth = 1;
    pen.strokeStyle = '#ffffff12';
    pen.stroke();

    const [far, target] = [field.place(lane, 0.4), field.place(lane, 1)];
    const colour = laneColour(lane, field.lanes);
    const beam = pen.createLinearGradient(far.x, far.y, target.x, target.y);
    beam.addColorStop(0, `${colour}00`);
    beam.addColorStop(1, colour + (isDown(lane) ? '66' : '12'));
    field.outline(pen, lane, 0.4, 1, isFan ? 0.68 : 1);
    pen.fillStyle = beam;
    pen.fill();
  }
  if (isFan) {
    const { x, y } = field.place(0, 0);
    glow(pen, violet, x, y, field.size * 0.9, 0.9);
    pen.fillStyle = '#f0e9ff';
    circle(pen, x, y, field.size * 0.13);
    pen.fill();
  }
}

/** @type {(pen: CanvasRenderingContext2D, field: Field, progress: number, isBar: boolean) => void} */
export function drawBeatLine(pen, field, progress, isBar) {
  pen.globalAlpha = isBar ? 0.22 : 0.07;
  pen.strokeStyle = '#fff';
  pen.lineWidth = isBar ? 2 : 1;
  field.across(pen, progress);
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Field} field
 * @param {(lane: number) => boolean} isDown
 * @param {number} pulse
 */
export function drawTargets(pen, field, isDown, pulse) {
  pen.globalAlpha = Math.min(1, 0.35 * pulse ** 3);
  pen.strokeStyle = '#fff';
  pen.lineWidth = 2;
  field.across(pen, 1);
  pen.stroke();

  pen.font = `600 ${Math.min(18, Math.max(10, field.size * 0.3))}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  keysFor(field.lanes).forEach((code, lane) => {
    const { x, y } = field.place(lane, 1);
    const colour = laneColour(lane, field.lanes);
    pen.globalAlpha = 1;
    outlineHead(pen, field, x, y, 1.06);
    pen.fillStyle = '#0b0d22';
    pen.fill();
    pen.fillStyle = colour + (isDown(lane) ? 'a0' : '18');
    pen.fill();
    pen.strokeStyle = colour;
    pen.stroke();
    if (touchOnly.matches) return;
    pen.fillStyle = isDown(lane) ? '#fff' : '#aab1cf';
    pen.fillText(labelOf(code), x, field.layout === 'falling' ? y + 40 : y + 1, field.size * 0.6);
  });
}
