// A page sees a message only between two frames, which would put its clock out by up to half a frame.
// So the socket lives in a worker, and on the page's own thread only where a worker is refused.
/** @import { Network } from './link.js' */
/** @import { Order, Port, Report } from './relay.js' */
import { TactusError } from '../error.js';
import { inQuotes } from '../text.js';
import { defaultServer, parseServer } from './link.js';
import { relay } from './relay.js';

/** @type {(server?: string) => string} */
function socketUrl(server) {
  const page = typeof location === 'undefined' || !/^https?:$/.test(location.protocol) ? null : location;
  if (server === undefined)
    return page ? `${page.protocol.replace('http', 'ws')}//${page.host}/ws` : socketUrl(defaultServer);
  if (/^(ws|http)s?:\/\/[^/]/.test(server)) {
    const url = server.replace(/^http/, 'ws');
    return /\/\/[^/]+\/?$/.test(url) ? url.replace(/\/?$/, '/ws') : url;
  }
  const { host, port } = parseServer(server);
  return `ws://${host.includes(':') ? `[${host}]` : host}:${port}/ws`;
}

/** @type {(report: (report: Report) => void) => (order: Order) => void} */
function relayOnPage(report) {
  /** @type {Port} */
  const port = { onmessage: null, postMessage: report, close() {} };
  relay(port);
  return (data) => port.onmessage?.({ data });
}

/** @type {(report: (report: Report) => void, fail: () => void) => (order: Order) => void} */
function relayInWorker(report, fail) {
  const script = URL.createObjectURL(new Blob([`(${relay})(self)`], { type: 'text/javascript' }));
  const worker = new Worker(script);
  worker.onmessage = (event) => {
    URL.revokeObjectURL(script);
    worker.onmessage = ({ data }) => report(data);
    report(event.data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    fail();
  };
  return (order) => worker.postMessage(order);
}

/**
 * What turns a time of the worker's into one of the page's. It lies between `-lag` and `shift`.
 * @type {(origin: number, shift: number, lag: number) => number}
 */
function workerOffset(origin, shift, lag) {
  // A page that is never idle hears every report late, so the origins know better than the crossings do.
  // But they are read off the wall clock, which may have stepped, and in some browsers to a millisecond.
  const byOrigins = origin - performance.timeOrigin;
  const latest = byOrigins >= -lag - 1 ? Math.min(Math.max(byOrigins, -lag), shift) : shift;
  // Coarse clocks can make both ways look too quick.
  return shift + lag < 0 ? (shift - lag) / 2 : latest;
}

/** @type {Network} */
export const webSockets = {
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],

  open(server, listener) {
    if (typeof WebSocket === 'undefined') {
      throw new TactusError("there is no WebSocket here; in Node, import 'tactus' or its src/node.js");
    }
    const url = socketUrl(server);
    /** The least by which a report's arrival has read later than its sending. */
    let shift = Infinity;
    let closed = false;
    /** @type {(order: Order) => void} */
    let post = () => {};

    /** @param {Report} report */
    const hear = ({ at, origin, lag, datagram }) => {
      shift = Math.min(shift, performance.now() - at);
      if (datagram) listener.receive(new Uint8Array(datagram), at + workerOffset(origin, shift, lag));
      else listener.wake();
    };
    const reopen = () => post({ at: performance.now(), url });
    const stayOnPage = () => {
      if (closed) return;
      shift = Infinity;
      post = relayOnPage(hear);
      try {
        reopen();
      } catch (error) {
        post({ at: performance.now(), close: true });
        post = () => {};
        throw new TactusError(
          `this page may not connect to ${inQuotes(url)}: ${/** @type {Error} */ (error).message}`,
        );
      }
    };
    try {
      post = relayInWorker(hear, stayOnPage);
      reopen();
    } catch {
      stayOnPage();
    }

    return {
      send: (datagram) => post({ at: performance.now(), datagram }),
      reopen,
      close() {
        closed = true;
        post({ at: performance.now(), close: true });
      },
    };
  },
};
