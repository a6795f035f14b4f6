import { Approach, Client, Judge, Pulse } from '../../src/index.js';

const client = Client.connect({
  server: new URLSearchParams(location.search).get('server') ?? '127.0.0.1:7440',
});
const judge = new Judge();
const pulse = new Pulse({ peak: 4 });
const approach = new Approach({ lanes: 4, width: 400, height: 450 });
const pen = /** @type {CanvasRenderingContext2D} */ (document.querySelector('canvas')?.getContext('2d'));

onkeydown = onkeyup = ({ key, type, repeat, timeStamp }) => {
  if (!repeat) judge.input('dfjk'.indexOf(key), type === 'keydown', client.songTime(timeStamp));
};

requestAnimationFrame(function draw() {
  const frame = client.poll();
  for (const { grade } of judge.update(frame)) document.querySelector('output')?.replaceChildren(grade);
  pen.clearRect(0, 0, 400, 500);
  pen.fillRect(0, 450, 400, 4 * pulse.scale(frame));
  for (const note of frame.upcomingNotes(approach.lead)) {
    const { x, y } = approach.place(note.lane, approach.progress(frame, note.time));
    pen.fillRect(x - 40, y - 10, 80, 10);
  }
  requestAnimationFrame(draw);
});
