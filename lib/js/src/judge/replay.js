// What a player did, and what the song did meanwhile: all that judging it again needs.
import { numberText } from '../text.js';
import { fromSeconds } from '../time/units.js';

/** @import { Attempt } from './attempt.js' */
/** @import { ReplayRow } from './types.js' */

/** @param {ReplayRow} row */
function valueOf(row) {
  if ('to' in row) return numberText(row.to);
  return row.action === 'speed' ? numberText(row.speed) : '';
}

/**
 * The CSV that `tactus judge` reads.
 * @param {readonly ReplayRow[]} replay
 * @returns {string}
 */
export function writeReplay(replay) {
  const columns = replay.some((row) => valueOf(row) !== '') ? 4 : 3;
  const rows = replay.map((row) => [
    numberText(row.time),
    'lane' in row ? row.lane : '',
    row.action,
    valueOf(row),
  ]);
  // A replay that 0.1 can judge is written so that 0.1 can read it.
  const version = replay.some((row) => 'to' in row && row.action !== 'jump') ? [['version', 2]] : [];
  return [...version, ['time', 'lane', 'action', 'value'], ...rows]
    .map((row) => `${row.slice(0, columns).join(',')}\n`)
    .join('');
}

/**
 * Presses and releases between two other rows may be in any order.
 * @param {Attempt} attempt
 * @param {readonly ReplayRow[]} replay
 */
export function playBack(attempt, replay) {
  /** @type {{time: number, lane: number, down: boolean}[]} */
  const inputs = [];
  const handIn = () => {
    const leg = attempt.route.last;
    for (const { time, lane, down } of inputs.splice(0).sort((a, b) => a.time - b.time)) {
      // In the order of the legs, even if a row lies outside its own.
      attempt.input(leg, Math.max(time, attempt.route.earliest(leg)), lane, down);
    }
  };
  for (const row of replay) {
    const time = fromSeconds(row.time);
    if (row.action === 'press' || row.action === 'release') {
      inputs.push({ time, lane: row.lane, down: row.action === 'press' });
      continue;
    }
    handIn();
    if (row.action === 'count-in') attempt.countIn(time, fromSeconds(row.to));
    else if ('to' in row) attempt.jump(time, fromSeconds(row.to), row.action);
    if (row.action === 'speed') attempt.setSpeed(time, row.speed);
    if (row.action === 'stop') {
      attempt.stop(time);
      return;
    }
  }
  handIn();
  attempt.finish();
}
