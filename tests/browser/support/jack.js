// A JACK server on its dummy driver.
import { run, scratch, start, until } from '../../js/support/daemon.js';

/** Gives the environment in which a program has this server, and no other sound or MIDI. */
export async function startJack(t, outputs) {
  const name = 'tactus-browser';
  const environment = {
    JACK_DEFAULT_SERVER: name,
    JACK_NO_START_SERVER: '1',
    JACK_NO_AUDIO_RESERVATION: '1',
    ALSA_CONFIG_PATH: scratch().write('alsa.conf', 'pcm.none.type none\n'),
  };
  const options = { env: { ...process.env, ...environment } };
  // jackd leaves its process group, so it would outlive a test that is interrupted.
  const server = start(
    'setpriv',
    ['--pdeathsig', 'TERM', 'jackd', '-n', name, '-d', 'dummy', '-r', 48000, '-p', 1024, '-P', outputs],
    options,
  );
  t.after(() => server.child.kill() && server.ended);
  await until(async () => (await run('jack_wait', ['-c'], options)).output.startsWith('running'), 'jackd');
  return { environment, connections: async () => (await run('jack_lsp', ['-c'], options)).output };
}
