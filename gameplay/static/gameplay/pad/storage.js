// What the phone keeps. Each entry is an item of its own, so two tabs never write over each other's.

const ENTRY = "pad.entry.";
const SENT = "pad.sent.";
const SENT_KEPT_MS = 48 * 3600000;
// For a browser that refuses to store.
const unstored = new Map();

export const atRisk = () => [...unstored.keys()].some((name) => name.startsWith(ENTRY));

export function load(name) {
  try {
    return JSON.parse(unstored.get(name) || localStorage.getItem(name));
  } catch (error) {
    return null;
  }
}

// False if it will not outlive the page.
export function store(name, value) {
  unstored.delete(name);
  try {
    if (value == null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch (error) {
    if (value != null) unstored.set(name, JSON.stringify(value));
  }
  return !unstored.has(name);
}

// Those of every table, in the order in which they were made: {order, api, pad, table, entry}.
function items(prefix) {
  const names = new Set(unstored.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch (error) {
    // Then all are unstored.
  }
  const found = [...names].filter((name) => name.startsWith(prefix)).map(load);
  return found.filter((item) => item?.entry).sort((a, b) => a.order - b.order || (a.entry.key < b.entry.key ? -1 : 1));
}

export const waiting = () => items(ENTRY);

export function enqueue(item) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  // A phone's clock can be set back.
  const order = [...waiting(), ...items(SENT)].reduce((last, other) => Math.max(last, other.order + 1), Date.now());
  // An entry that was typed on no unsent one begins a run of its own.
  store(ENTRY + key, { ...item, order, entry: { ...item.entry, key, run: item.entry.run || key } });
}

// A copy stays, in case the server goes back to a backup. A call would be stale by then.
export function dequeue(item) {
  store(ENTRY + item.entry.key, null);
  if (!item.entry.kind.endsWith("call")) store(SENT + item.entry.key, item);
}

// A pad's id is its tournament's and its table's.
export const tournamentOf = (id) => id.split("/")[0];
export const copiesFor = (id) => items(SENT).filter(({ pad, entry }) => entry.game && tournamentOf(pad) === tournamentOf(id));

// Puts what the server once had, and has no longer, back in its place in the queue, and returns it.
// `received` has the keys that have arrived for some games.
export function requeueLost(id, received) {
  const lost = [];
  const takenBack = new Set();
  for (const item of copiesFor(id).reverse()) {
    const { game, key, of, kind } = item.entry;
    if (!received[game]) continue;
    // Another phone may have undone this one's correction. The hand that it corrected must not return either.
    if (!received[game].includes(key) && !takenBack.has(key)) lost.push(item);
    else if (kind === "correction") takenBack.add(of);
  }
  for (const item of lost) store(ENTRY + item.entry.key, item);
  return lost;
}

export function forgetOldCopies() {
  for (const item of items(SENT)) if (Date.now() - item.order > SENT_KEPT_MS) store(SENT + item.entry.key, null);
}
