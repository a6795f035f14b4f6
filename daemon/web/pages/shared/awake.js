// Keeps the screen on while the page is in view. Browsers allow that only on this machine or over HTTPS.

async function hold() {
  if (document.hidden) return;
  try {
    // eslint-disable-next-line safari/scripts -- Before version 16.4, the screen sleeps as it is set to.
    await navigator.wakeLock?.request('screen');
  } catch {
    // The battery is low, or the user has forbidden it.
  }
}

export function stayAwake() {
  // The browser lets go whenever the page is hidden, and Safari grants it only after a touch.
  document.addEventListener('visibilitychange', hold);
  addEventListener('click', hold, { once: true });
  hold();
}
