// What a mouse or a finger does on the editor's canvases.
import { clamp } from '/tactus/time/units.js';

import { labelOf } from './painter.js';
import { withCue } from './sheet.js';
import { rowHeight, rows, rowsOf, rulerHeight } from './view.js';

/** @import { Editor } from './editor.js' */
/** @import { EditedCue, Version } from './sheet.js' */
/** @typedef {{move: (x: number) => void, click?: () => void}} Gesture */

const slop = 4;
const shortestRange = 0.001;
/** About, in pixels. It need only tell whether a press is on a label. */
const letterWidth = 7;

/** @type {(editor: Editor, version: Version, x: number, row: number, reach: number) => {cue: EditedCue, part: 'whole' | 'start' | 'end'} | null} */
function cueAt({ view }, { cues, selected }, x, row, reach) {
  const rowOf = rowsOf(cues);
  /** @type {ReturnType<typeof cueAt>} */
  let best = null;
  let least = Infinity;
  cues.forEach((cue, index) => {
    if (rowOf[index] !== row) return;
    const left = view.xOf(cue.time);
    const right = cue.end === null ? left + letterWidth * labelOf(cue).length + 8 : view.xOf(cue.end);
    if (x < left - reach || x > right + reach) return;
    const edge = Math.min(reach, (right - left) / 4);
    const part =
      cue.end === null ? 'whole' : x <= left + edge ? 'start' : x >= right - edge ? 'end' : 'whole';
    // Where two meet, the one that the press is inside wins; and a label belongs to the last cue before it.
    const outside = Math.max(left - x, x - right, 0);
    const distance = (cue.end === null ? Math.abs(x - left) : outside) - (cue === selected ? 1 : 0);
    if (distance <= least) [best, least] = [{ cue, part }, distance];
  });
  return best;
}

/** @type {(editor: Editor, x: number, row: number, reach: number) => Gesture} */
function inRows(editor, x, row, reach) {
  const { sheet, view } = editor;
  const start = view.timeAt(x);
  const hit = cueAt(editor, sheet.now, x, row, reach);
  sheet.select(hit?.cue ?? null);
  const before = sheet.now;
  if (!hit) {
    const move = (/** @type {number} */ to) => {
      const [time, end] = [start, view.timeAt(to)].map((at) => editor.snap(at)).sort((a, b) => a - b);
      sheet.now = end > time ? withCue(before, null, editor.newCue(time, end)) : before;
    };
    return { move, click: () => editor.moveTo(editor.snap(start), false) };
  }
  const { cue, part } = hit;
  return {
    move(to) {
      const by = view.timeAt(to) - start;
      let { time, end } = cue;
      if (part !== 'end') time = editor.snap(time + by);
      if (end !== null && part === 'end') end = editor.snap(end + by);
      if (end !== null && part === 'whole') end = editor.snap(end + time - cue.time);
      if (end !== null && end - time < shortestRange && part === 'whole')
        end = time + Number(cue.end) - cue.time;
      if (end !== null && end - time < shortestRange) return;
      sheet.now = time === cue.time && end === cue.end ? before : withCue(before, cue, { ...cue, time, end });
    },
  };
}

/** @type {(editor: Editor, x: number, plays: boolean) => Gesture} */
function onWaves(editor, x, plays) {
  const { sheet, view, drag } = editor;
  const [start, from, before] = [view.timeAt(x), view.from, sheet.now];
  return {
    move(to) {
      const by = ((to - x) / view.width) * view.span;
      if (drag === 'scroll') return editor.look(from - by);
      editor.changeGrid(
        () => (drag === 'move' ? before.grid.movedBy(by) : before.grid.stretched(start, start + by)),
        true,
      );
    },
    click: () => editor.moveTo(start, plays),
  };
}

/** @type {(editor: Editor, canvas: HTMLCanvasElement) => void} */
function followWaves(editor, canvas) {
  const { view } = editor;
  /** @type {Map<number, number>} Where each pointer is. */
  const down = new Map();
  /** @type {(Gesture & {from: number, moved: boolean}) | null} */
  let gesture = null;
  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, row: Math.floor((clientY - top - rulerHeight) / rowHeight) };
  };
  const isInRows = (/** @type {number} */ row) => row >= 0 && row < rows;
  function abandon() {
    gesture = null;
    editor.sheet.dropDrag();
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || canvas.closest(':disabled')) return;
    // What is being typed belongs to the cue that was selected.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const { x, row } = placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, x);
    if (down.size > 1) return abandon();
    const reach = event.pointerType === 'touch' ? 14 : 6;
    gesture = {
      ...(isInRows(row) ? inRows(editor, x, row, reach) : onWaves(editor, x, row > 0)),
      from: x,
      moved: false,
    };
  };
  canvas.onpointermove = (event) => {
    const { x, row } = placeOf(event);
    const was = down.get(event.pointerId);
    if (was === undefined) {
      const part = isInRows(row) ? cueAt(editor, editor.sheet.now, x, row, 6)?.part : null;
      canvas.dataset.over = part ?? (isInRows(row) ? 'row' : editor.drag);
      return;
    }
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, x);
    if (other !== undefined)
      view.zoom(Math.max(Math.abs(x - other), 20) / Math.max(Math.abs(was - other), 20), view.timeAt(other));
    if (!gesture) return;
    gesture.moved ||= Math.abs(x - gesture.from) > slop;
    if (gesture.moved) gesture.move(clamp(x, 0, view.width));
  };
  canvas.onpointerup = (event) => {
    down.delete(event.pointerId);
    if (gesture?.moved) editor.sheet.change();
    else gesture?.click?.();
    gesture = null;
  };
  canvas.onpointercancel = (event) => {
    down.delete(event.pointerId);
    abandon();
  };
  addEventListener('keydown', ({ key }) => key === 'Escape' && gesture && abandon());
  canvas.ondblclick = (event) => {
    const { x, row } = placeOf(event);
    if (!isInRows(row) || canvas.closest(':disabled')) return;
    if (!editor.sheet.now.selected) editor.add(editor.snap(view.timeAt(x)), null);
    editor.askForName();
  };
  canvas.addEventListener(
    // eslint-disable-next-line safari/scripts -- An iPhone has no wheel.
    'wheel',
    (event) => {
      event.preventDefault();
      const scale = event.deltaMode === 0 ? 1 : 30;
      const sideways = event.shiftKey
        ? event.deltaX + event.deltaY
        : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
      if (sideways) editor.look(view.from + (sideways * scale * view.span) / view.width);
      else
        view.zoom(
          Math.exp(-event.deltaY * scale * (event.ctrlKey ? 0.01 : 0.003)),
          view.timeAt(placeOf(event).x),
        );
    },
    { passive: false },
  );
}

/** @type {(editor: Editor, waves: HTMLCanvasElement, overview: HTMLCanvasElement) => void} */
export function followPointers(editor, waves, overview) {
  followWaves(editor, waves);
  const { view } = editor;
  /** @param {PointerEvent} event */
  const look = ({ clientX }) =>
    editor.look(
      ((clientX - overview.getBoundingClientRect().left) / view.width) * view.length - view.span / 2,
    );
  overview.onpointerdown = (event) => {
    overview.setPointerCapture(event.pointerId);
    look(event);
  };
  overview.onpointermove = (event) => overview.hasPointerCapture(event.pointerId) && look(event);
}
