/**
 * @typedef {object} Order From the page. Every message, in either direction, has its sender's time in `at`.
 * @property {number} at
 * @property {string} [url] Open this, in place of a socket that has had its time.
 * @property {Uint8Array} [datagram] Send this.
 * @property {boolean} [close]
 *
 * @typedef {object} Report To the page.
 * @property {number} at
 * @property {number} origin The worker's `performance.timeOrigin`.
 * @property {number} lag The least by which an order's arrival has read later than its sending.
 * @property {ArrayBuffer} [datagram]
 *
 * @typedef {object} Port
 * @property {((event: {data: Order}) => void) | null} onmessage
 * @property {(report: Report) => void} postMessage
 * @property {() => void} close
 */

/**
 * Keeps a WebSocket open, and stamps what arrives on it.
 *
 * A worker runs this function's own text. So it may name nothing outside itself, and uses no syntax for
 * which a transpiler would call a helper.
 * @param {Port} port
 */
export function relay(port) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let ticker;
  const origin = performance.timeOrigin;
  let lag = Infinity;
  let ticks = 0;
  // Browsers delay a connection after failures, so a young socket is given its chance.
  let spareUntil = -Infinity;

  // Early ticks come quickly, so that some find the page between two frames and show how the two clocks relate.
  // Later ones wake a hidden page, whose own timers may run only once a minute.
  const tick = () => {
    port.postMessage({ at: performance.now(), origin: origin, lag: lag });
    ticker = setTimeout(tick, ++ticks < 400 ? 3 + Math.random() * 4 : 200 + Math.random() * 100);
  };

  const hangUp = () => {
    clearTimeout(retry);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  };

  /** @param {string} url */
  const dial = (url) => {
    hangUp();
    socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    spareUntil = performance.now() + 15000;
    socket.onopen = () => {
      spareUntil = performance.now() + 3000;
    };
    socket.onmessage = (event) => {
      if (event.data.byteLength)
        port.postMessage({ at: performance.now(), origin: origin, lag: lag, datagram: event.data });
    };
    socket.onclose = () => {
      retry = setTimeout(dial, 250 + Math.random() * 500, url);
    };
  };

  port.onmessage = (event) => {
    const order = event.data;
    lag = Math.min(lag, performance.now() - order.at);
    if (order.url && performance.now() >= spareUntil) dial(order.url);
    // What has queued up behind a stalled link is of no use by the time it arrives.
    if (order.datagram && socket && socket.readyState === 1 && socket.bufferedAmount < 16384)
      socket.send(order.datagram);
    if (order.close) {
      clearTimeout(ticker);
      hangUp();
      port.close();
    }
  };
  ticker = setTimeout(tick, 0);
}
