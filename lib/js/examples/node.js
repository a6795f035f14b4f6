// A game in a terminal: `node node.js [SERVER]`, and D, F, J and K as the notes reach the bar. Q ends it.
import { Client, Judge, Pulse } from 'tactus';

const client = Client.connect({ server: process.argv[2] });
const judge = new Judge();
const pulse = new Pulse({ peak: 8 });
let grade = '';

process.stdin.setRawMode?.(true);
process.stdin.on('data', (keys) => {
  for (const key of String(keys)) {
    if (key === 'q' || key === '\x03') process.exit();
    judge.press('dfjk'.indexOf(key), client.songTime(performance.now()));
  }
});

setInterval(() => {
  const frame = client.poll();
  for (const judgement of judge.update(frame)) grade = judgement.grade;
  const road = Array(41).fill('.');
  for (const note of frame.upcomingNotes(1))
    road[Math.round(frame.timeUntil(note.time) * 40)] = 'dfjk'[note.lane];
  process.stdout.write(
    `\r${'#'.repeat(pulse.scale(frame)).padStart(8)}|${road.join('')} ${grade.padEnd(12)}`,
  );
}, 1000 / 60);
