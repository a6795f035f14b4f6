import { Playhead } from '../../../lib/js/src/client/playhead.js';
import { ClockLine } from '../../../lib/js/src/time/clock_line.js';
import { fromSeconds } from '../../../lib/js/src/time/units.js';
import { documentsOf, eventsOf, expectIn, withTimelines } from './values.js';

const emptyView = (boot, clock) => ({ boot: BigInt(boot), clock, history: [], owedFrom: null, cues: [] });

function learnt(before, step, documents) {
  const view = step.boot ? emptyView(step.boot, before.clock) : before;
  const cues = (step.cues ?? []).map(({ serial, time = 0, id = 'go', arguments: values = [] }) => ({
    serial,
    time: fromSeconds(time),
    id,
    arguments: values,
  }));
  const ahead = 'ahead' in step ? fromSeconds(step.ahead) : view.clock.to;
  return {
    boot: view.boot,
    clock: new ClockLine(0, ahead, step.drift ?? view.clock.drift),
    history: withTimelines(view.history, step, documents),
    owedFrom: 'owed_from' in step ? fromSeconds(step.owed_from) : view.owedFrom,
    cues: view.cues.concat(cues),
  };
}

function expectFrame(step, frame) {
  const { position, bpm, beats, beat, bar, beatInBar, beatPhase, barPhase, input } = frame;
  const drawn = [fromSeconds(position), bpm, beats, beat, bar, beatInBar, beatPhase, barPhase];
  expectIn(step, { drawn }, 1e-9);
  expectIn(step, {
    events: eventsOf(frame),
    counted: [frame.state, frame.totalBeats, frame.totalBars, fromSeconds(frame.elapsed)],
    input: [fromSeconds(input.position), input.epoch, input.pass, input.playing, input.speed],
  });
}

export function checkPlayhead(vector) {
  const documents = documentsOf(vector);
  const playhead = new Playhead(vector.reset_counters_after && fromSeconds(vector.reset_counters_after));
  let view = emptyView(1, new ClockLine());
  for (const step of vector.steps) {
    view = learnt(view, step, documents);
    if (step.offsets) playhead.setOffsets(step.offsets);
    if (step.reset_counters) playhead.counters.reset();
    expectFrame(step, playhead.poll(view, step.now * 1000));
  }
}
