import { Client } from '../../../lib/js/src/index.js';
import { fromSeconds } from '../../../lib/js/src/time/units.js';
import { divisionsOf, eventsOf, expectIn } from './values.js';

function offlineClient({ chart, bpm, meter, paused, loop, start_delay, divisions, offsets = {} }) {
  const options = { chart, bpm, meter, paused, loop, startDelay: start_delay };
  const client = Client.offline({ ...options, divisions: divisionsOf(divisions) });
  client.setOffsets(offsets);
  return client;
}

async function takeStep(client, step) {
  const frame = client.poll(step.now * 1000);
  const { state, beat, bar, totalBeats } = frame;
  const times = [frame.position, frame.input.position, frame.elapsed].map(fromSeconds);
  expectIn(step, { events: eventsOf(frame), frame: [state, beat, bar, totalBeats, ...times] });
  const replies = await Promise.all((step.send ?? []).map((command) => client.send(...command)));
  expectIn(step, { replies: replies.map(({ text }) => text) });
}

export async function checkOffline(vector) {
  const client = offlineClient(vector);
  for (const step of vector.steps) await takeStep(client, step);
}
