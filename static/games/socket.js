// A socket that notices when it has gone quiet, says so, and mends itself.

const SHUT_OUT = 4403;
const PONG = "pong";
const PING_EVERY = 15000;
const PING_PATIENCE = 4000;

/** `quietly` is for a socket that the page can do without: it reports nothing, and never reloads. */
export function listen(path, onMessage, { quietly = false } = {}) {
  let socket, retry, silence;
  let failures = 0;

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    expectWord(10000);
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      failures = 0;
      report(true);
      if (data !== PONG) onMessage(data);
    };
    socket.onclose = ({ code }) => (code === SHUT_OUT ? shutOut() : lost());
  }

  function report(connected) {
    if (quietly) return;
    document.getElementById("connection").textContent = connected ? "" : "Connection lost. Reconnecting…";
    document.body.dataset.connected = String(connected);
  }

  function shutOut() {
    clearTimeout(silence);
    if (!quietly) setTimeout(() => location.reload(), 500);
  }

  function expectWord(patience) {
    clearTimeout(silence);
    silence = setTimeout(lost, patience);
  }

  // A dead connection can take minutes to report its own closing, so it is not waited for.
  function lost() {
    if (!socket) return;
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    report(false);
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000) * (0.5 + Math.random()));
  }

  function check() {
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) {
      socket.send("ping");
      expectWord(PING_PATIENCE);
    }
  }

  connect();
  setInterval(check, PING_EVERY);
  addEventListener("online", check);
  addEventListener("offline", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
