import { Client, Judge } from '../../../lib/js/src/index.js';
import { fromMilliseconds, fromSeconds } from '../../../lib/js/src/time/units.js';
import { divisionsOf, eventsOf, expectIn } from './values.js';

function offlineClient({ chart, bpm, meter, paused, loop, start_delay, divisions, offsets = {} }) {
  const options = { chart, bpm, meter, paused, loop, startDelay: start_delay };
  const client = Client.offline({ ...options, divisions: divisionsOf(divisions) });
  client.setOffsets(offsets);
  return client;
}

const orNull = (value, convert) => (value === null ? null : convert(value));
const distanceRow = ({ time, beats, scroll, afterJump }) => [fromSeconds(time), beats, scroll, afterJump];
const rowsOf = (items, distances) =>
  items.map(({ time }, i) => [fromSeconds(time), distanceRow(distances[i])]);

function lookAhead(frame, step) {
  const { look, targets = [] } = step;
  const loop = orNull(frame.loop, ({ begin, end }) => [begin, end].map(fromSeconds));
  const seen = {
    song: [orNull(frame.length, fromSeconds), loop, orNull(frame.countsInTo, fromSeconds)],
    notes: rowsOf(frame.upcomingNotes(look), frame.upcomingNoteDistances(look)),
    cues: rowsOf(frame.upcomingCues(look), frame.upcomingCueDistances(look)),
    to_targets: targets.map((at) => [
      distanceRow(frame.distanceTo(at)),
      orNull(frame.dueAt(at), fromMilliseconds),
    ]),
  };
  expectIn(step, seen, 1e-9);
}

const load = (client, { chart, at, start, count_in }) => client.load(chart, at, { start, countIn: count_in });

async function takeStep(client, judge, step) {
  const frame = client.poll(step.now * 1000);
  if ('look' in step) lookAhead(frame, step);
  judge?.update(frame);
  const shown = (note) => (judge.outcomeOf(note) === 'pending' ? 'pending' : 'judged');
  if (judge) expectIn(step, { outcomes: frame.chart.notes.map(shown) });
  const { state, beat, bar, totalBeats } = frame;
  const times = [frame.position, frame.input.position, frame.elapsed].map(fromSeconds);
  expectIn(step, { events: eventsOf(frame), frame: [state, beat, bar, totalBeats, ...times] });
  const loads = step.load ? [load(client, step.load)] : [];
  const replies = await Promise.all([
    ...loads,
    ...(step.send ?? []).map((command) => client.send(...command)),
  ]);
  expectIn(step, { replies: replies.map(({ text }) => text) });
}

export async function checkOffline(vector) {
  const client = offlineClient(vector);
  const judge = vector.rewind && new Judge();
  judge?.setRewind(vector.rewind);
  for (const step of vector.steps) await takeStep(client, judge, step);
}

/** What the player of a case says at a time in ms. */
function playerAt({ player, step_ms, tells }, ms) {
  const pieceAt = (time) => player.findLast(([from]) => from <= time);
  const mixed = ms - (ms % step_ms);
  const [from, position, speed] = pieceAt(mixed);
  return { position: position + ((mixed - from) / 1000) * speed, speed: tells ? pieceAt(ms)[2] : null };
}

export function checkChase(vector) {
  const { frame_ms, until_ms, quiet_ms = [0, 0] } = vector;
  const client = offlineClient(vector);
  const commands = [...(vector.send ?? [])];
  const [events, frames] = [[], []];
  for (let ms = 0; ms <= until_ms; ms += frame_ms) {
    while (commands[0]?.[0] <= ms) client.send(...commands.shift()[1]);
    if (ms < quiet_ms[0] || ms >= quiet_ms[1]) client.follow(playerAt(vector, ms), ms);
    const frame = client.poll(ms);
    events.push(...eventsOf(frame));
    if (ms % (frame_ms * 20) === 0)
      frames.push([fromSeconds(frame.position), fromSeconds(frame.input.position), frame.input.speed]);
  }
  expectIn(vector, { events, frames });
}
