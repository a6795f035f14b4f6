// Runs the steps of the vectors for the cursor and the offline clock, as tests/vectors/ does in C++.
import { Client, makeChart } from '../../../lib/js/src/index.js';
import { gridOf } from '../../../lib/js/src/time/tempo_map.js';
import { fromMilliseconds, fromSeconds } from '../../../lib/js/src/time/units.js';
import { EventCursor } from '../../../lib/js/src/timeline/event_cursor.js';

const divisionsOf = (rows = []) =>
  rows.map(([name, numerator, denominator]) => ({ name, beats: { numerator, denominator } }));

const savedChart = ({ cues, keys }) => ({ ...makeChart({ cues }), cueKeys: keys });

function rowOf({ type, due, position, epoch, pass, state, index, bar, beatInBar, name, from }) {
  const details = { beat: [index, bar, beatInBar], bar: [index], state: [state], jump: [from], end: [] };
  return [type, due, position, epoch, pass, ...(details[type] ?? [name, index])];
}

/** The events of each step. */
export function runCursor(vector) {
  const chart = makeChart(vector.chart);
  const divisions = divisionsOf(vector.divisions);
  const none = [];
  const timelineOf = ({ state = 'playing', jump = true, rate = 1, loop, end, bare, tempo, ...given }) => ({
    epoch: given.epoch,
    state,
    jump,
    since: fromSeconds(given.since),
    start: fromSeconds(given.start),
    rate,
    speed: 1,
    loop: loop ? { begin: fromSeconds(loop[0]), end: fromSeconds(loop[1]) } : null,
    end: end === undefined ? null : fromSeconds(end),
    previousRun: fromSeconds(given.previous_run ?? 0),
    leg: given.leg ?? (jump ? given.epoch : 1),
    firstPass: given.first_pass ?? 0,
    awaitsChart: Boolean(bare),
    awaitsEarlier: Boolean(given.awaits_earlier),
    tempo: gridOf((tempo ? makeChart({ tempo }) : chart).tempo),
    chart: bare ? null : given.cues ? savedChart(given) : chart,
    divisions: bare ? none : divisions,
  });

  const cursor = new EventCursor();
  const timelines = new Map();
  return vector.steps.map((step) => {
    if (step.restart) timelines.clear();
    for (const given of step.timelines ?? []) timelines.set(given.epoch, timelineOf(given));
    const history = [...timelines.values()].sort((a, b) => a.epoch - b.epoch);
    const now = fromSeconds(step.now);
    if (step.restart) cursor.start(history, now);
    const events = [];
    for (let event; (event = cursor.next(history, now));) events.push(rowOf(event));
    return { events };
  });
}

/** The events and the frame of each step's poll, and the replies to the commands that follow it. */
export async function runOffline({
  steps,
  divisions,
  start_delay,
  chart,
  bpm,
  meter,
  paused,
  loop,
  offsets,
}) {
  const options = { chart, bpm, meter, paused, loop, startDelay: start_delay };
  const client = Client.offline({ ...options, divisions: divisionsOf(divisions) });
  client.setOffsets(offsets ?? {});
  const results = [];
  for (const step of steps) {
    const frame = client.poll(step.now * 1000);
    const events = frame.events.map(({ due, position, from, ...event }) =>
      rowOf({
        ...event,
        due: fromMilliseconds(due),
        position: fromSeconds(position),
        from: fromSeconds(from),
      }),
    );
    const { state, beat, bar, totalBeats } = frame;
    const times = [frame.position, frame.input.position, frame.elapsed].map(fromSeconds);
    const replies = await Promise.all((step.send ?? []).map((command) => client.send(...command)));
    results.push({
      events,
      frame: [state, beat, bar, totalBeats, ...times],
      replies: replies.map(({ text }) => text),
    });
  }
  return results;
}
