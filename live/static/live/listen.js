// Follows an event stream for as long as the page is shown.
// It uses fetch, since EventSource hides heartbeats and cannot tell a 404 from a 502.

const SILENCE_MS = 25000; // Two heartbeats missed.
const LONGEST_WAIT_MS = 8000;
const REFUSED = [401, 403, 404, 410];
const WORST_FIRST = ["gone", "offline", "connecting", "paused", "live"];
const states = new Map();

function showState() {
  const present = [...states.values()];
  const worst = WORST_FIRST.find((state) => present.includes(state));
  if (worst) document.documentElement.dataset.liveState = worst;
  else delete document.documentElement.dataset.liveState;
}

async function* events(response, onBytes) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return;
    onBytes();
    const blocks = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const event = {};
      for (const line of block.split("\n")) {
        const colon = line.indexOf(": ");
        if (colon > 0) event[line.slice(0, colon)] = line.slice(colon + 2);
      }
      if (event.data) yield event;
    }
  }
}

// Calls onData with each value that live.stream sends, and returns a function that stops.
// If onData throws, the stream starts again from nothing.
export function listen(url, onData, { onState, onEvent, version = "", headers } = {}) {
  const self = {};
  let attempt, timer;
  let failures = 0;

  function become(state) {
    if (states.get(self) === state) return;
    states.set(self, state);
    showState();
    if (onState) onState(state);
  }

  function hangUp() {
    clearTimeout(timer);
    if (attempt) attempt.abort();
    attempt = null;
  }

  function retry() {
    hangUp();
    // One quick try goes unremarked. Waits are uneven, so that a whole hall does not come back at once.
    timer = setTimeout(connect, Math.min(LONGEST_WAIT_MS, 1000 * 2 ** failures) * (0.25 + 0.75 * Math.random()));
    become(failures++ ? "offline" : "connecting");
  }

  function expectBytes() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      failures = failures || 1;
      retry();
    }, SILENCE_MS);
  }

  function deliver(event, mine) {
    const data = JSON.parse(event.data);
    if (event.event) return onEvent && onEvent(event.event, data);
    version = "";
    try {
      onData(data);
    } catch (error) {
      console.error(error);
      throw error;
    }
    version = event.id;
    failures = 0;
    if (attempt === mine) become("live");
  }

  async function connect() {
    hangUp();
    if (document.hidden) return become("paused");
    const mine = (attempt = new AbortController());
    expectBytes();
    if (states.get(self) !== "offline") become("connecting");
    try {
      const response = await fetch(url, {
        headers: { ...headers, Accept: "text/event-stream", ...(version && { "Last-Event-ID": version }) },
        cache: "no-store",
        redirect: "manual",
        signal: mine.signal,
      });
      if (REFUSED.includes(response.status) || response.type === "opaqueredirect") return gone();
      if (response.ok && response.headers.get("Content-Type").startsWith("text/event-stream")) {
        for await (const event of events(response, () => attempt === mine && expectBytes())) {
          if (attempt !== mine) return;
          if (event.event === "gone") return gone();
          deliver(event, mine);
        }
      }
    } catch (error) {
      // Every failure has the same cure.
    }
    if (attempt === mine) retry();
  }

  function detach() {
    hangUp();
    document.removeEventListener("visibilitychange", connect);
    removeEventListener("online", connect);
  }

  function gone() {
    detach();
    become("gone");
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return () => {
    detach();
    states.delete(self);
    showState();
  };
}
