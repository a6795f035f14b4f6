// Hit sounds. They are short and nearly without pitch, so that they suit music in any key.
import { settings } from './settings.js';

/** @import { Judgement } from '/tactus/index.js' */

/** @type {AudioContext | undefined} */
let context;

/** A browser gives a page sound only once the player has done something. */
function wake() {
  try {
    context ??= new AudioContext({ latencyHint: 'interactive' });
    if (context.state !== 'running') context.resume().catch(() => {});
  } catch {
    // With no audio device the game is as playable, since the music comes from the daemon.
  }
}
for (const type of ['keydown', 'pointerup', 'click']) addEventListener(type, wake, { capture: true });

/** @type {(type: OscillatorType, from: number, to: number, seconds: number, gain: number) => void} */
function sweep(type, from, to, seconds, gain) {
  if (context?.state !== 'running' || settings.volume === 0) return;
  const now = context.currentTime;
  const tone = new OscillatorNode(context, { type });
  tone.frequency.setValueAtTime(from, now).exponentialRampToValueAtTime(to, now + seconds);
  const level = new GainNode(context);
  level.gain.setValueAtTime(gain * settings.volume, now).exponentialRampToValueAtTime(0.0001, now + seconds);
  tone.connect(level).connect(context.destination);
  tone.start(now);
  tone.stop(now + seconds);
}

/**
 * @param {Judgement} judgement
 * @param {boolean} best Whether it has the best grade.
 */
export function sound({ outcome, note }, best) {
  if (outcome === 'exploded') sweep('sawtooth', 180, 35, 0.3, 0.5);
  if (outcome !== 'hit' && outcome !== 'holding') return;
  const isRelease = outcome === 'hit' && note.end !== null;
  sweep('triangle', best ? 2600 : 1500, best ? 1100 : 600, 0.06, isRelease ? 0.2 : 0.45);
  if (!isRelease) sweep('sine', 420, 140, 0.09, 0.4);
}
