// A song with no chart, and a player who drums along.
import { scratch } from '../../js/support/daemon.js';

const keys = ['KeyD', 'KeyF', 'KeyJ', 'KeyK'];

/**
 * Three minutes of a drum at 120 BPM, in Sun's audio format, which has the simplest header. It rests at the
 * beats, counted from 0, that `rests` chooses.
 */
export function drumFile(rests = () => false) {
  const rate = 16_000;
  const bytes = Buffer.alloc(24 + 2 * 180 * rate);
  [0x2e736e64, 24, bytes.length - 24, 3, rate, 1].forEach((word, index) =>
    bytes.writeUInt32BE(word, 4 * index),
  );
  for (let sample = 0; sample < 180 * rate; ++sample) {
    if (rests(Math.floor((2 * sample) / rate))) continue;
    const since = (sample / rate) % 0.5;
    const level =
      Math.sin(500 * since) * Math.exp(-12 * since) + Math.sin(sample ** 2) * Math.exp(-60 * since);
    bytes.writeInt16BE(Math.round(12_000 * level), 24 + 2 * sample);
  }
  return scratch().write('drum.au', bytes);
}

/** On all keys, so as to hit whichever has the note. */
export const drum = (player, times) =>
  times.flatMap((time) => keys.flatMap((code) => player.stroke('key', code, time)));
