import assert from 'node:assert/strict';

import { TactusError } from '../../../lib/js/src/index.js';
import { heardBpm, placeAt } from '../../../lib/js/src/timeline/timeline.js';
import { decodeTimeline } from '../../../lib/js/src/wire/timeline_codec.js';
import { expectIn, fromHex, readWhenDamaged } from './values.js';

export function checkTimeline(vector) {
  const origin = BigInt(vector.places?.[0]?.[0] ?? 0);
  const decode = (bytes) => decodeTimeline(bytes, origin);
  expectIn(vector, { damaged: readWhenDamaged(vector, decode) });
  if (vector.refused) return assert.throws(() => decode(fromHex(vector.wire)), TactusError);
  const timeline = decode(fromHex(vector.wire));
  const { epoch, revision, state, jump, previousRun, tempo } = timeline;
  const places = vector.places.map(([clock]) => {
    const { pass, position } = placeAt(timeline, Number(BigInt(clock) - origin));
    return [clock, pass, position, tempo.beatsAt(position), heardBpm(timeline, position)];
  });
  expectIn(vector, { places }, 1e-9);
  const beats = vector.beats.map(([beat]) => {
    const { bar, beatInBar } = tempo.placeOf(beat);
    return [beat, tempo.positionOf(beat), bar, beatInBar];
  });
  expectIn(vector, { head: [epoch, revision, state, jump, previousRun], beats });
}
