// A network between one client and a daemon on this machine, which a test can cut.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** Gives `{server, cut}`: the address for the client, and a switch that loses every datagram. */
export async function relayTo(t, daemon) {
  const [near, far] = [0, 1].map(() => createSocket('udp4').bind(0, '127.0.0.1'));
  t.after(() => (near.close(), far.close()));
  await Promise.all([once(near, 'listening'), once(far, 'listening')]);
  const relay = { server: `127.0.0.1:${near.address().port}`, cut: false };
  let clientPort;
  near.on('message', (bytes, { port }) => {
    clientPort = port;
    if (!relay.cut) far.send(bytes, daemon.port, '127.0.0.1');
  });
  far.on('message', (bytes) => relay.cut || near.send(bytes, clientPort, '127.0.0.1'));
  return relay;
}
