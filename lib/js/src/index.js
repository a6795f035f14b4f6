// Everything public. Other files of this package may change.
export * from './types.js';
export { TactusError } from './error.js';
export * from './judge/types.js';
export { BeatJudge } from './judge/beat_judge.js';
export { Calibrator } from './judge/calibrator.js';
export { Judge, judgeReplay } from './judge/judge.js';
export { writeReplay } from './judge/replay.js';
export { builtInRules, rulesNamed } from './judge/rules.js';
export { makeChart } from './chart/make_chart.js';
export { TempoMap } from './time/tempo_map.js';
export { Client } from './client/client.js';
export { Approach } from './motion/approach.js';
export { Buoyancy, Floater } from './motion/buoyancy.js';
export { Pulse } from './motion/pulse.js';
