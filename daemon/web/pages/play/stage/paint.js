/** @import { Rules } from '/tactus/index.js' */

export const teal = '#3ee6d2';
export const violet = '#b494ff';
export const amber = '#ffc25e';
export const red = '#ff6479';
export const grey = '#6c7394';

const gradeColours = [amber, teal, '#6fb1ff', violet, '#f08fd0'];
/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/**
 * Mirrored, so that the same finger of each hand has the same colour.
 * @type {(lane: number, lanes: number) => string}
 */
export function laneColour(lane, lanes) {
  if (2 * lane + 1 === lanes) return amber;
  return Math.min(lane, lanes - 1 - lane) % 2 ? teal : violet;
}

/** @type {(grade: string, rules: Rules) => string} */
export function gradeColour(grade, rules) {
  return gradeColours[rules.grades.findIndex(({ name }) => name === grade)] ?? red;
}

/**
 * A soft light. It is painted once for each colour, which is far cheaper than a shadow in each frame.
 * @type {(pen: CanvasRenderingContext2D, colour: string, x: number, y: number, radius: number, alpha: number) => void}
 */
export function glow(pen, colour, x, y, radius, alpha) {
  let image = glows.get(colour);
  if (!image) {
    image = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
    const brush = /** @type {CanvasRenderingContext2D} */ (image.getContext('2d'));
    const light = brush.createRadialGradient(64, 64, 0, 64, 64, 64);
    ['ff', '88', '38', '10', '00'].forEach((opacity, step) => light.addColorStop(step / 4, colour + opacity));
    brush.fillStyle = light;
    brush.fillRect(0, 0, 128, 128);
    glows.set(colour, image);
  }
  pen.globalAlpha = Math.min(alpha, 1);
  pen.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number) => void} */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
}
