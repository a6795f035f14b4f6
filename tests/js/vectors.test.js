// tests/vectors/README.md describes the cases. The judge's and the motion helpers' run beside their other tests.
import { test } from 'node:test';

import { vectors } from './support/vectors.js';
import { checkChart, checkTempoMap } from './vectors/chart.js';
import { checkClockSync } from './vectors/clock_sync.js';
import { checkCursor } from './vectors/cursor.js';
import { checkChase, checkOffline } from './vectors/offline.js';
import { checkPlayhead } from './vectors/playhead.js';
import { checkReplay, checkRuleSet } from './vectors/rules.js';
import { checkSession } from './vectors/session.js';
import { checkTimeline } from './vectors/timeline.js';

const sections = {
  charts: checkChart,
  chase: checkChase,
  clock_sync: checkClockSync,
  cursor: checkCursor,
  offline: checkOffline,
  playhead: checkPlayhead,
  replays: checkReplay,
  rules: checkRuleSet,
  sessions: checkSession,
  tempo_maps: checkTempoMap,
  timelines: checkTimeline,
  verbs: checkOffline,
};

for (const [section, check] of Object.entries(sections)) {
  for (const vector of vectors(section)) test(`${section}: ${vector.name}`, () => check(vector));
}
