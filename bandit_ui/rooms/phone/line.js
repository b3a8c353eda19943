// The connection to the server. It comes back by itself, and notices when it has died without a word.
const QUIET_MS = 15000; // after which the phone asks whether the server is still there
const ANSWER_MS = 8000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

// `onLost` hears why, if the server said. `onRefused` is final. Returns a function that sends a message.
export function openLine(url, greeting, { onMessage, onLost, onRefused }) {
  let socket, timer;
  let awaitsAnswer = false;
  let retryMs = FIRST_RETRY_MS;
  let refused = false;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function connect() {
    socket = new WebSocket(url);
    socket.onopen = () => send(greeting);
    socket.onclose = () => lose();
    socket.onmessage = (event) => hear(JSON.parse(event.data));
    awaitsAnswer = false;
    after(ANSWER_MS, lose);
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    if (!awaitsAnswer) after(ANSWER_MS, lose);
    awaitsAnswer = true;
  }

  function hear(message) {
    if (message.type === "refused" && message.retry) return lose(message.text);
    if (message.type === "refused") {
      refused = true;
      hangUp();
      return onRefused(message.text);
    }
    awaitsAnswer = false;
    retryMs = FIRST_RETRY_MS;
    after(QUIET_MS, () => send({ type: "ping" }));
    onMessage(message);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lose(reason = "") {
    hangUp();
    onLost(reason);
    after(retryMs * (0.5 + Math.random()), connect); // a whole hall must not come back in the same instant
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  function wake() {
    if (refused || document.hidden) return;
    if (socket) send({ type: "ping" });
    else connect();
  }

  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  connect();
  return send;
}
