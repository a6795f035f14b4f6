// The only file that needs Node.
/** @import { Network } from './link.js' */
import { randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { setImmediate } from 'node:timers';
import { defaultServer, parseServer } from './link.js';

/** Until something answers, each of a host's addresses is tried for this long, in ms. */
const turn = 500;

/** @type {Network} */
export const udp = {
  random: () => randomBytes(8).readBigUInt64BE(),

  open(server = defaultServer, listener) {
    const { host, port } = parseServer(server);
    /** @type {import('node:dns').LookupAddress[]} */
    let addresses = [];
    /** @type {import('node:dgram').Socket | null} */
    let socket = null;
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    let current = '';
    let connected = false;
    let closed = false;
    let attempts = 0;

    const aim = () => {
      if (closed || addresses.length === 0) return;
      const { address, family } = addresses[attempts++ % addresses.length];
      clearTimeout(timer);
      if (addresses.length > 1) timer = setTimeout(aim, turn);
      // The same socket keeps the same subscription, and with it the live cues that were missed.
      if (connected && address === current) return;
      socket?.close();
      const made = createSocket(family === 6 ? 'udp6' : 'udp4');
      socket = made;
      current = address;
      connected = false;
      // A refused or unreachable port is silence like any other.
      made.on('error', () => {});
      made.on('message', (datagram) => {
        const time = performance.now();
        clearTimeout(timer);
        listener.receive(datagram, time);
      });
      made.on('connect', () => (connected = socket === made));
      made.connect(port, address);
    };

    const reopen = async () => {
      // While the name server is down too, keep what there is.
      addresses = await lookup(host, { all: true }).catch(() => addresses);
      aim();
    };
    reopen();

    return {
      send(datagram) {
        if (connected) socket?.send(datagram);
      },
      reopen,
      close() {
        closed = true;
        clearTimeout(timer);
        // Let the last datagrams leave first.
        setImmediate(() => socket?.close());
      },
    };
  },
};
