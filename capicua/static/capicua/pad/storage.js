// What the phone keeps. Each entry is an item of its own, so two tabs never write over each other's.

const ENTRY = "pad.entry.";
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
export function waiting() {
  const names = new Set(unstored.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch (error) {
    // Then all are unstored.
  }
  const items = [...names].filter((name) => name.startsWith(ENTRY)).map(load);
  return items.filter((item) => item?.entry).sort((a, b) => a.order - b.order || (a.entry.key < b.entry.key ? -1 : 1));
}

export function enqueue(item) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  // A phone's clock can be set back.
  const order = Math.max(Date.now(), ...waiting().map((other) => other.order + 1));
  store(ENTRY + key, { ...item, order, entry: { ...item.entry, key } });
}

export const dequeue = (item) => store(ENTRY + item.entry.key, null);
