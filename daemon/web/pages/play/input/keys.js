// Which key plays which lane. Keys go by their place on the keyboard, so they are the same on any layout.

const homeRow = ['KeyA', 'KeyS', 'KeyD', 'KeyF', 'KeyG', 'KeyH', 'KeyJ', 'KeyK', 'KeyL', 'Semicolon'];
const bottomRow = ['KeyZ', 'KeyX', 'KeyC', 'KeyV', 'KeyB', 'KeyN', 'KeyM', 'Comma', 'Period', 'Slash'];
const zigzag = homeRow.flatMap((code, place) => [code, bottomRow[place]]);
const arrows = ['ArrowLeft', 'ArrowDown', 'ArrowUp', 'ArrowRight'];

/** What is printed on a key, where that is known. */
const labels = new Map([
  ['Semicolon', ';'],
  ['Comma', ','],
  ['Period', '.'],
  ['Slash', '/'],
]);

/**
 * From the first lane to the last.
 * @param {number} lanes
 */
export function keysFor(lanes) {
  if (lanes > homeRow.length) return zigzag.slice((zigzag.length - lanes) >> 1).slice(0, lanes);
  if (lanes === homeRow.length) return homeRow;
  const eachHand = lanes >> 1;
  return [
    ...homeRow.slice(4 - eachHand, 4),
    ...(lanes % 2 ? ['Space'] : []),
    ...homeRow.slice(6, 6 + eachHand),
  ];
}

/**
 * -1 for a key that plays none.
 * @type {(code: string, lanes: number) => number}
 */
export function laneOf(code, lanes) {
  return lanes === arrows.length && arrows.includes(code)
    ? arrows.indexOf(code)
    : keysFor(lanes).indexOf(code);
}

/** @param {string} code */
export function labelOf(code) {
  return labels.get(code) ?? code.replace('Key', '');
}

/** @type {(key: string, code: string) => void} */
function learn(key, code) {
  if (key.length === 1 && zigzag.includes(code)) labels.set(code, key.toUpperCase());
}

// Only some browsers tell the layout, and only to a secure page. The others show it as keys are pressed.
/** @type {Navigator & {keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} */ (
  navigator
).keyboard
  ?.getLayoutMap?.()
  .then(
    (layout) => layout.forEach(learn),
    () => {},
  );
addEventListener('keydown', (event) => event.shiftKey || event.altKey || learn(event.key, event.code));
