/** @import { BeatPlace, Meter, TempoPlan } from '../types.js' */
/** @import { Grid } from './grid.js' */
import { floorCount } from './segments.js';
import { planGrid, steadyGrid } from './tempo_plan.js';
import { fromSeconds, toSeconds } from './units.js';

/** @type {WeakMap<TempoMap, Grid>} */
const grids = new WeakMap();
/** @type {WeakMap<Grid, TempoMap>} */
const maps = new WeakMap();

/** The relation between song positions, beats and bars. Immutable, and defined before beat 0 too. */
export class TempoMap {
  /**
   * A steady tempo, by default 120 BPM in 4/4 from position 0, or a plan with changes.
   * @param {number | TempoPlan} [tempo]
   * @param {Meter | string} [meter]
   * @param {number} [firstBeat]
   */
  constructor(tempo, meter, firstBeat) {
    const grid = tempo && typeof tempo === 'object' ? planGrid(tempo) : steadyGrid(tempo, meter, firstBeat);
    grids.set(this, grid);
    maps.set(grid, this);
  }

  /** @param {number} beats */
  positionAt(beats) {
    return toSeconds(gridOf(this).positionOf(beats));
  }

  /** @param {number} position */
  beatsAt(position) {
    return gridOf(this).beatsAt(fromSeconds(position));
  }

  /** @param {number} position */
  bpmAt(position) {
    return gridOf(this).bpmAt(fromSeconds(position));
  }

  /**
   * @param {number} beat
   * @returns {BeatPlace}
   */
  placeOf(beat) {
    return gridOf(this).placeOf(floorCount(beat));
  }
}

/** @param {TempoMap} map */
export const gridOf = (map) => /** @type {Grid} */ (grids.get(map));

/**
 * Always the same object for one grid.
 * @param {Grid} grid
 */
export function tempoMapOf(grid) {
  let map = maps.get(grid);
  if (!map) {
    map = /** @type {TempoMap} */ (Object.create(TempoMap.prototype));
    grids.set(map, grid);
    maps.set(grid, map);
  }
  return map;
}
