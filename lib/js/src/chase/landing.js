// A report shows a jump only after the player has gone on a little from it. Songs are cut at beats and cues,
// so these tell where it most likely was.
/** @import { Grid } from '../time/grid.js' */
/** @import { Timeline } from '../timeline/timeline.js' */
import { countWhile } from '../time/search.js';
import { fromSeconds } from '../time/units.js';
import { firstTickFrom, never, oneBeat } from '../timeline/ticks.js';

/**
 * The first beat from `from` up to `to`, both included.
 * @type {(map: Grid, from: number, to: number) => number | null}
 */
export function beatBetween(map, from, to) {
  const beat = firstTickFrom(map, oneBeat, from);
  if (beat === never) return null;
  const position = map.positionOf(beat);
  return position <= to ? position : null;
}

/**
 * The song's start, or else the first beat or cue, at most `reach` before `reported`; or else that itself.
 * @type {(song: Timeline, reported: number, reach: number) => number}
 */
export function landingOf({ tempo, chart }, reported, reach) {
  const earliest = reported - reach;
  if (earliest <= 0 && reported >= 0) return 0;
  const cues = chart?.cues ?? [];
  const cue = cues[countWhile(cues, ({ time }) => fromSeconds(time) < earliest)];
  return Math.min(beatBetween(tempo, earliest, reported) ?? reported, cue ? fromSeconds(cue.time) : Infinity);
}
