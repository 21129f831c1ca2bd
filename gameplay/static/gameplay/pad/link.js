// The pad's side of the network. An entry leaves the phone only once the server has said that it holds it.
import { listen } from "../../live/listen.js";
import { timeout } from "../../live/timeout.js";
import { copiesFor, dequeue, enqueue, forgetOldCopies, load, requeueLost, store, tournamentOf, waiting } from "./storage.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 3000;
const REFUSED_RETRY_MS = 60000;
const MOST_FAILURES = 3;
const GAMES_ASKED_AT_ONCE = 50;
const NO_ACCESS = [401, 403, 404];

export const setup = JSON.parse(document.getElementById("setup").textContent);
// `state` is "connecting", "live", "offline" or "refused". `lead` is how far the server's clock is ahead of the phone's.
export const link = { pad: null, lead: 0, ...load(`pad.state.${setup.api}`), state: "connecting", detail: "" };
export const now = () => Date.now() + link.lead;

// When each table's state was last taken, since the last break.
const takenAt = new Map();
const refusedAt = new Map();
// The tables that were asked what they lack since the last break. Another server may answer after one, and what it lacks has to go first.
let heard = new Set();
// For each tournament that has gone back to before a round of which this phone holds entries: the rounds that it has.
const roundsLeft = new Map();
let changed, sending, stopListening;
let failures = 0;

// By its table or its game, so that entries made under a replaced code go out under the new one.
export const isOwn = (item) => item.pad === link.pad?.id || !!link.pad?.games.some((game) => game.uuid === item.entry.game);

export const isUpToDate = () => link.state === "live" && heard.has(setup.api);
// Once its round is published again, an entry finds its game, or else the desk.
export const awaitsItsRound = ({ pad, entry }) => entry.round > roundsLeft.get(tournamentOf(pad)) && !entry.kind.endsWith("call");

async function call(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] || "" };
  try {
    const sent = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url, { ...sent, headers, cache: "no-store", signal: timeout(PATIENCE_MS) });
    if (response.status === 500) return { status: 500 };
    return { ...(await response.json()), status: response.status };
  } catch (error) {
    // Also a router's own page, which is no JSON.
    return {};
  }
}

function take(pad, api = setup.api) {
  const held = api === setup.api ? link : load(`pad.state.${api}`);
  // An answer can overtake an event. A step back after a break, or long after the last news, is a restore.
  if (pad.revision < held?.pad?.revision && performance.now() - takenAt.get(api) < 2 * PATIENCE_MS) return;
  takenAt.set(api, performance.now());
  const fresh = { pad, lead: pad.at - Date.now() };
  store(`pad.state.${api}`, fresh);
  const received = Object.fromEntries(pad.games.map((game) => [game.uuid, game.received]));
  if (requeueLost(pad.id, received).length) setTimeout(sendAll);
  if (api !== setup.api) return;
  Object.assign(link, fresh);
  changed();
}

function become(state, detail = "") {
  if (state === "offline") heard = new Set();
  Object.assign(link, { state, detail });
  if (state === "offline") takenAt.clear();
  changed();
}

const mayCall = (api) => !(Date.now() - refusedAt.get(api) < REFUSED_RETRY_MS);

function nextToSend() {
  for (const item of waiting()) {
    const api = isOwn(item) && link.state !== "refused" ? setup.api : item.api;
    if (mayCall(api) && !(heard.has(api) && awaitsItsRound(item))) return { item, api };
  }
  return link.state === "live" && !heard.has(setup.api) && mayCall(setup.api) && { api: setup.api };
}

// Asks about every game of which the phone has copies, since a restore can take a game away from its table.
async function askWhatIsLacking(api, id) {
  const since = heard;
  const games = [...new Set(copiesFor(id).map(({ entry }) => entry.game))];
  roundsLeft.delete(tournamentOf(id));
  while (games.length) {
    const query = games.splice(0, GAMES_ASKED_AT_ONCE).map((game) => `holds=${game}`);
    const answer = await call(`${api}?${query.join("&")}`);
    if (!answer.games) return answer;
    const lost = requeueLost(answer.id, answer.received);
    if (!answer.finished && lost.some(({ entry }) => entry.round > answer.rounds)) roundsLeft.set(tournamentOf(id), answer.rounds);
    take(answer, api);
  }
  since.add(api);
  return { asked: true };
}

async function deliver(typed, api) {
  // What the queue itself takes back must not be mistaken for another phone's entry, nor conflict with one.
  const taker = waiting().find(({ entry }) => entry.unsent && entry.of === typed.key);
  const entry = { ...typed, withdrawn_by: taker?.entry.key };
  const answer = await call(`${api}entries/`, entry);
  // One entry that the server cannot take must not hold up those behind it.
  failures = answer.status === 500 ? failures + 1 : 0;
  const hopeless = answer.status === 400 || answer.code === "other_table" || failures >= MOST_FAILURES;
  return hopeless ? call(`${api}kept/`, entry) : answer;
}

async function sendAll() {
  if (sending) return;
  sending = true;
  try {
    for (let next; (next = nextToSend()); ) {
      const { item, api } = next;
      const answer = await (heard.has(api) ? deliver(item.entry, api) : askWhatIsLacking(api, item ? item.pad : link.pad.id));
      if (answer.outcome) {
        take(answer.pad, api);
        dequeue(item);
        failures = 0;
      } else if (answer.status >= 400 && answer.status < 500) {
        refusedAt.set(api, Date.now());
        if (api === setup.api) become(NO_ACCESS.includes(answer.status) ? "refused" : link.state, answer.detail);
      } else if (!answer.asked) return become(link.state === "refused" ? "refused" : "offline", answer.status === 503 ? answer.detail : "");
      if (answer.outcome && api === setup.api && stopListening) become("live");
      changed();
    }
  } finally {
    sending = false;
  }
}

async function open() {
  stopListening?.();
  stopListening = null;
  const answer = await call(setup.api);
  if (NO_ACCESS.includes(answer.status)) {
    refusedAt.set(setup.api, Date.now());
    setTimeout(open, REFUSED_RETRY_MS);
    return become("refused");
  }
  if (!answer.games) {
    setTimeout(open, answer.status === 429 ? REFUSED_RETRY_MS : RETRY_MS);
    return become("offline", answer.detail);
  }
  refusedAt.delete(setup.api);
  take(answer);
  const onState = (state) => {
    heard = new Set();
    if (state === "gone") setTimeout(open, RETRY_MS / 3);
    if (state !== "live") takenAt.clear();
    if (state === "live" || state === "offline") become(state);
    if (state === "live") sendAll();
  };
  const onNews = (pad) => {
    if (link.state === "offline") Object.assign(link, { state: "live", detail: "" });
    // The news may be of the round that entries wait for.
    if (roundsLeft.size) heard = new Set();
    take(pad);
    sendAll();
  };
  stopListening = listen(`${setup.api}events/`, onNews, { onState });
  become("live");
  sendAll();
}

export function send(entry) {
  enqueue({ api: setup.api, pad: link.pad.id, table: link.pad.table, entry: { ...entry, at: now() } });
  sendAll();
}

export function connect(onChange) {
  changed = onChange;
  addEventListener("storage", (event) => {
    if (event.key === `pad.state.${setup.api}`) Object.assign(link, load(event.key));
    changed();
  });
  addEventListener("online", sendAll);
  addEventListener("offline", () => link.state === "refused" || become("offline"));
  forgetOldCopies();
  setInterval(sendAll, RETRY_MS);
  open();
}
