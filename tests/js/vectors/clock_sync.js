import { ClockSync } from '../../../lib/js/src/client/clock_sync.js';
import { fromSeconds, second } from '../../../lib/js/src/time/units.js';
import { expectIn } from './values.js';

function estimateOf(clock, now, pace) {
  if (!clock.hasEstimate) return null;
  const { line, roundTrip } = clock;
  const interval = Math.floor(clock.pingInterval(pace) / 1000);
  return [line.forward(now) - now, Math.round(line.drift * 1e9), clock.uncertainty(now), roundTrip, interval];
}

export function checkClockSync(vector) {
  const { exchanges, every = 1, pace = 0 } = vector;
  const clock = new ClockSync();
  const lockChanges = [];
  const estimates = [];
  exchanges.forEach(([sent, up, held, back], index) => {
    const wasLocked = clock.locked;
    clock.add(sent, sent + up, sent + up + held, sent + back);
    if (clock.locked !== wasLocked) lockChanges.push(index + 1);
    if ((index + 1) % every === 0) estimates.push(estimateOf(clock, sent + second, fromSeconds(pace)));
  });
  expectIn(vector, { lock_changes: lockChanges });
  expectIn(vector, { estimates }, 2);
}
