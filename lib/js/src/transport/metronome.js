// The metronome's corrections. Each gives a map that counts the same beats, and is the same up to `position`.
/** @import { Meter } from '../types.js' */
/** @import { Grid } from '../time/grid.js' */
/** @import { Tapped } from './tap_tempo.js' */
import { beatLength, floorCount } from '../time/segments.js';
import { fromSeconds, toSeconds } from '../time/units.js';
import { firstTickFrom, oneBeat } from '../timeline/ticks.js';

/** @type {(map: Grid, position: number, meter: Meter) => Grid} */
export function withMeterFromNextBar(map, position, meter) {
  const beat = firstTickFrom(map, oneBeat, position);
  const { beatInBar, beatsInBar } = map.placeOf(beat);
  return map.withBarFrom(beat + ((beatsInBar - beatInBar) % beatsInBar), meter);
}

/**
 * `time` is that of `position` while the metronome plays, and otherwise null.
 * @type {(map: Grid, position: number, tapped: Tapped, speed: number, time: number | null) => Grid}
 */
export function followingTaps(map, position, tapped, speed, time) {
  const beats = map.beatsAt(position);
  const period = toSeconds(tapped.period) * speed;
  const bpm = (60 / period) * beatLength(map.placeOf(floorCount(beats)).meter);
  if (time === null) return map.withTempoFrom(position, bpm);
  // Bend the tempo until a tapped beat that is at least half a beat away, so that no tick is lost or doubled.
  const sinceTap = toSeconds(time - tapped.beat) / toSeconds(tapped.period);
  const wait = Math.ceil(sinceTap + 0.5) - sinceTap;
  const quarters = map.quartersOf(Math.round(beats + wait + 0.1)) - map.quartersAt(position);
  const bent = map.withTempoFrom(position, (quarters * 60) / (wait * period));
  return bent.withTempoFrom(position + fromSeconds(wait * period), bpm);
}
