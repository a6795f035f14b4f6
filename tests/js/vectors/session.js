import { Session } from '../../../lib/js/src/client/session.js';
import { TactusError } from '../../../lib/js/src/index.js';
import { fromSeconds, millisecond, second, whole } from '../../../lib/js/src/time/units.js';
import { openDatagram } from '../../../lib/js/src/wire/messages.js';
import { commandOf, divisionsOf, expectIn, fromHex, toHex } from './values.js';

function splitMix64(state) {
  const low = (value) => BigInt.asUintN(64, value);
  return () => {
    state = low(state + 0x9e3779b97f4a7c15n);
    let value = low((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    value = low((value ^ (value >> 27n)) * 0x94d049bb133111ebn);
    return value ^ (value >> 31n);
  };
}

function viewOf(session, now) {
  const { lock, roundTrip, uncertainty, boot } = session.sync(now);
  const { clock, history, cues, owedFrom } = session.view();
  const local = (time) => whole(clock.backward(time) / 1000);
  return {
    sync: [lock, fromSeconds(roundTrip), Math.floor(fromSeconds(uncertainty) / 1000), Number(`0x0${boot}`)],
    held: history.map((timeline) => [
      timeline.epoch,
      timeline.revision,
      local(timeline.since),
      timeline.chart?.title ?? null,
      timeline.tempo.bpmAt(3600 * second),
      timeline.divisions.map(({ name }) => name),
      timeline.awaitsChart,
      timeline.awaitsEarlier,
    ]),
    cues: cues.map((cue) => [cue.serial, local(cue.time), cue.id, cue.arguments]),
    owed_from: owedFrom === null ? null : local(owedFrom),
  };
}

async function replyTo(session, row, now) {
  try {
    return await session.send(commandOf(row), now);
  } catch (error) {
    if (!(error instanceof TactusError)) throw error;
    return { ok: false, text: error.message };
  }
}

/** What the session sends from one millisecond up to another, while it is given these datagrams. */
function run(session, from, until, arriving) {
  const rows = new Map();
  for (let ms = from; ms < until; ++ms) {
    const now = ms * millisecond;
    for (const [time, hex] of arriving) if (time === ms) session.receive(fromHex(hex), now);
    if (session.nextWake() > now) continue;
    session.advance(now, (datagram) => {
      const hex = toHex(datagram);
      const key = openDatagram(datagram).address === '/tactus/ping' ? 'ping' : hex;
      const [count, first] = rows.get(key) ?? [0, ms];
      rows.set(key, [count + 1, first, ms, hex]);
    });
  }
  return [...rows.values()];
}

export async function checkSession({ key, divisions, steps }) {
  const session = new Session({ key, divisions: divisionsOf(divisions) }, splitMix64(1n));
  const replies = [];
  let commands = 0;
  let ms = 0;
  for (const step of steps) {
    for (const row of (step.send ?? []).flatMap((one) => Array(step.times ?? 1).fill(one))) {
      const number = ++commands;
      replyTo(session, row, ms * millisecond).then(({ ok, text }) => replies.push([number, ok, text]));
    }
    if (step.lead) {
      const [position, speed, ahead] = step.lead;
      session.lead({ position: fromSeconds(position), speed }, ms * millisecond + fromSeconds(ahead));
    }
    if (step.forget_cues) session.forgetCues(step.forget_cues);
    const until = Math.ceil(fromSeconds(step.until) / millisecond);
    expectIn(step, { out: run(session, ms, until, step.in ?? []) });
    ms = until;
    await new Promise(setImmediate);
    expectIn(step, viewOf(session, ms * millisecond));
    expectIn(step, { replies: replies.splice(0).sort(([a], [b]) => a - b) });
    if (step.goodbye) expectIn(step, { goodbye: toHex(session.goodbye()) });
  }
}
