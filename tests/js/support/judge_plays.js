// Plays in the form of the judge's vectors, and random ones.
import { makeNote } from '../../../lib/js/src/chart/chart.js';
import { builtInRules, Client, Judge, writeReplay } from '../../../lib/js/src/index.js';

const plainNote = makeNote(0, null, 0, 'tap');
const nanoseconds = (seconds) => (seconds === null ? null : Math.round(seconds * 1e9));

/** A play's notes are `[time, lane, kind, end]`, in order. */
export function chartOf(play) {
  return {
    lanes: play.lanes,
    notes: play.notes.map(([time, lane, kind = 'tap', end = null]) => ({
      ...plainNote,
      time,
      lane,
      kind,
      end,
    })),
    overallDifficulty: play.overall_difficulty ?? null,
    windowScale: play.window_scale ?? null,
    style: play.style ?? '',
  };
}

/** Gives the judge after the play's steps, and all that it reported. A play with `offsets` has a client. */
export function perform(play) {
  const chart = chartOf(play);
  const client = play.offsets && Client.offline({ chart });
  client?.setOffsets(play.offsets);
  const judge = new Judge({ rules: play.rules, chart: client ? null : chart });
  const reported = [];
  let now = 0;
  const steps = {
    press: (lane, time) => judge.press(lane, time),
    release: (lane, time) => judge.release(lane, time),
    advance: (time) => reported.push(...judge.advance(time)),
    finish: () => reported.push(...judge.finish()),
    jump: (from, to) => judge.jump(from, to),
    seek: (from, to) => judge.seek(from, to),
    wrap: (from, to) => judge.wrap(from, to),
    count_in: (from, until) => judge.countIn(from, until),
    rewind: (rewind) => judge.setRewind(rewind),
    maximum: () => reported.push({ index: 'of', outcome: judge.score().maxPoints }),
    run_counting_in: (until, end) => {
      const { time, state, events, input, chart } = client.poll((now = until));
      reported.push(
        ...judge.update({ time, state, input, chart, events: events.map((one) => ({ ...one, end })) }),
      );
    },
    speed: (from, speed) => judge.setSpeed(from, speed),
    restart: (from) => judge.restart(from),
    run: (until, frameLength) => {
      do {
        now = Math.min(now + frameLength, until);
        reported.push(...judge.update(client.poll(now)));
      } while (now < until);
    },
    key: (lane, down, stamp) => judge.input(lane, down, client.songTime(stamp)),
    send: (verb, ...args) => client.send(verb, args),
  };
  for (const [name, ...values] of play.steps) steps[name](...values);
  return { judge, reported };
}

/** In the form of a vector's `result`. */
export function resultOf({ judge, reported }) {
  const { points, combo, maxCombo, accuracy, grades, misses, held, dropped, minesHit, ...timing } =
    judge.score();
  return {
    reported: reported.map(({ index, outcome }) => `${index} ${outcome}`).join(', '),
    judgements: judge
      .judgements()
      .map((one) => [
        one.index,
        one.outcome,
        one.grade,
        nanoseconds(one.error),
        nanoseconds(one.releaseError),
      ]),
    score: {
      points,
      combo,
      max_combo: maxCombo,
      accuracy,
      grades,
      misses,
      held,
      dropped,
      mines_hit: minesHit,
    },
    empty_early_late: [timing.emptyPresses, timing.early, timing.late],
    mean_and_spread_ns: [nanoseconds(timing.meanError), nanoseconds(timing.errorSpread)],
    replay: writeReplay(judge.replay()),
  };
}

/** Gives `any(low, high)`, a whole number with both ends included. */
export function dice(seed) {
  let state = BigInt(seed);
  return (low, high) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return low + (Number(state >> 33n) % (high - low + 1));
  };
}

/** Notes of every kind, `length` ms of them. They stand on a grid, so that chords and ties are common. */
function randomChart(any, count, length) {
  const notes = new Map();
  while (notes.size < count) {
    const time = 50 * any(0, length / 50);
    const lane = any(0, 2);
    const kind = ['tap', 'tap', 'hold', 'roll', 'mine'][any(0, 4)];
    const end = kind === 'hold' || kind === 'roll' ? [(time + 50 * any(1, 16)) / 1000] : [];
    notes.set(time + lane, [time / 1000, lane, kind, ...end]);
  }
  return {
    rules: builtInRules()[any(0, 5)].name,
    overall_difficulty: any(0, 100) / 10,
    window_scale: any(1, 5) / 4,
    lanes: 3,
    notes: [...notes].sort(([a], [b]) => a - b).map(([, note]) => note),
  };
}

/** On plain positions, with inputs that come late and out of order, seeks and changes of speed. */
export function randomPlay(any, notes, stepCount) {
  const length = 100 * notes;
  const steps = any(0, 3) === 0 ? [['restart', any(0, 900) / 1000]] : [];
  const down = [false, false, false];
  for (let now = 0; steps.length < stepCount; now += any(0, 90)) {
    const choice = any(0, 59);
    if (choice === 0 || now > length + 1000) {
      const how = ['jump', 'seek', 'wrap'][any(0, 2)];
      const to = any(0, 1) === 0 ? any(0, length) : Math.min(now - any(0, 600), length);
      steps.push(['rewind', any(0, 1) === 0 ? 'keep' : 'rejudge'], [how, now / 1000, (now = to) / 1000]);
      if (any(0, 3) === 0) steps.push(['count_in', now / 1000, (now + any(0, 900)) / 1000]);
    } else if (choice === 1) {
      steps.push(['speed', now / 1000, any(50, 200) / 100]);
    } else if (choice < 15) {
      steps.push(['advance', now / 1000]);
    } else {
      const lane = any(0, 2);
      down[lane] = !down[lane] || any(0, 19) === 0;
      const lag = any(0, 9) === 0 ? any(0, 400_000) : 500 * any(0, 3);
      steps.push([down[lane] ? 'press' : 'release', lane, (1000 * now - lag) / 1e6]);
    }
  }
  if (any(0, 1) === 0) steps.push(['finish']);
  const styles = ['', 'beat-5k', 'beat-7k', 'popn-9k'];
  return { ...randomChart(any, notes, length), style: styles[any(0, 3)], steps };
}

/** On a client with no daemon, whose transport is used meanwhile. Its clock is in ms. */
export function randomGame(any, notes, stepCount) {
  const frameLength = any(4, 200);
  const commands = [['pause'], ['play'], ['play'], ['seek', any(0, 30) / 20], ['loop', 0.5, 1.2], ['reset']];
  commands.push(['speed', 0.5], ['speed', 2], ['stop']);
  const steps = [['run', 0, frameLength]];
  const down = [false, false, false];
  for (let now = 0; steps.length < stepCount;) {
    const lane = any(0, 2);
    const key = ['key', lane, (down[lane] = !down[lane]), now + any(1, 20) + 0.25];
    const run = ['run', (now += any(21, 150)), frameLength];
    steps.push(...(any(0, 1) === 0 ? [key, run] : [run, key]));
    if (any(0, 6) === 0) steps.push(['send', ...commands[any(0, commands.length - 1)]]);
  }
  const offsets = { input: (any(0, 1) * any(-200, 200)) / 1000, audio: any(0, 1) / 10 };
  return { ...randomChart(any, notes, 100 * notes), offsets, steps };
}
