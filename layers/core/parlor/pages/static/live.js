// When to look for news: at a ring of the doorbell, on waking, and by the clock in case neither comes.

const POLL_MS = 1500;
const RELAXED_POLL_MS = 15_000;
const IDLE_AFTER_MS = 10 * 60_000;
const LONGEST_RECONNECT_MS = 30_000;

/**
 * Calls `look()` whenever the room may have passed `version()`. `look` resolves to whether it was answered.
 * `awaited()` is the promise of a view that is already on its way, if any. Returns a function that stops it all.
 */
export function follow(room, { version, look, awaited }) {
  const stopping = new AbortController();
  let socket, pollTimer, reconnectTimer;
  let reconnectMs = 1000;
  let known = { version: version(), at: Date.now() };

  async function poll() {
    const answered = await look();
    if (stopping.signal.aborted) return;
    if (known.version !== version()) known = { version: version(), at: Date.now() };
    const ringing = answered && socket?.readyState === WebSocket.OPEN;
    const idle = document.hidden || Date.now() - known.at > IDLE_AFTER_MS;
    pollIn(ringing || idle ? RELAXED_POLL_MS : POLL_MS);
  }

  function pollIn(milliseconds) {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, milliseconds);
  }

  function hangUp() {
    clearTimeout(reconnectTimer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function connect() {
    hangUp();
    if (!document.body.dataset.socket) return;
    socket = new WebSocket(`${document.body.dataset.socket}?room=${room}`);
    socket.onopen = () => {
      reconnectMs = 1000;
      poll(); // For what happened before the socket could hear it.
    };
    socket.onmessage = async ({ data }) => {
      await awaited(); // One's own move rings before it is answered.
      if (JSON.parse(data).version > version()) poll();
    };
    socket.onclose = () => {
      pollIn(0);
      reconnectTimer = setTimeout(connect, reconnectMs);
      reconnectMs = Math.min(2 * reconnectMs, LONGEST_RECONNECT_MS);
    };
  }

  // After a sleep or a change of network, a socket can look open and be dead.
  function wake() {
    if (document.hidden) return;
    connect();
    poll();
  }

  addEventListener("online", wake, { signal: stopping.signal });
  document.addEventListener("visibilitychange", wake, { signal: stopping.signal });
  connect();
  pollIn(POLL_MS);
  return function stop() {
    stopping.abort();
    clearTimeout(pollTimer);
    hangUp();
  };
}
