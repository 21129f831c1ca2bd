// Keeps the data-live regions of a page from live.page up to date. On any other page it does nothing.

import { listen } from "./listen.js";
import { arrange, morph } from "./morph.js";

export { listen };

const scrolled = new Set();
const onceTokens = new WeakMap();
let regions = [];
let csrfToken = "";

// A row or an SVG shape parses as one only inside a parent of the right kind.
function parse(html, parent) {
  const holder = parent.cloneNode(false);
  holder.innerHTML = html;
  return holder.firstElementChild;
}

function find(id) {
  const name = `#${CSS.escape(id)}`;
  const element = document.querySelector(`[data-live]${name}, [data-live] ${name}`);
  if (!element) throw new Error(`The live part ${name} is not on the page.`);
  return element;
}

function replace(element, html) {
  const fresh = parse(html, element.parentNode);
  if (fresh.nodeName === element.nodeName) return morph(element, fresh);
  element.replaceWith(fresh);
  return fresh;
}

function reorder(first, { count, order, spaced }) {
  const parent = first.parentNode;
  const old = [];
  const parts = [];
  for (let node = first; parts.length < count; node = node.nextSibling) {
    old.push(node);
    if (node.nodeType === Node.ELEMENT_NODE) parts.push(node);
  }
  const wanted = [];
  for (const entry of order) {
    if (spaced && wanted.length) wanted.push(document.createTextNode(" "));
    wanted.push(typeof entry === "number" ? parts[entry] : parse(entry, parent));
  }
  arrange(parent, old, wanted);
}

// Browsers scroll to follow a row that moves, and forget the scroll inside one.
function keepingScroll(change) {
  const positions = [document.scrollingElement, ...scrolled].map((box) => [box, box.scrollLeft, box.scrollTop]);
  change();
  for (const [box, left, top] of positions) {
    if (!box.isConnected) scrolled.delete(box);
    else if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo({ left, top, behavior: "instant" });
  }
}

// A patch may come between the two clicks of a double click, so a form keeps its token for as long as it stays.
function fillOnceTokens() {
  for (const input of document.querySelectorAll("[data-live] [name=once]")) {
    if (!onceTokens.has(input)) onceTokens.set(input, input.value || crypto.getRandomValues(new Uint32Array(4)).join("-"));
    input.value = onceTokens.get(input);
  }
}

function apply(patch) {
  if (patch.regions && patch.regions.join() !== regions.join()) return location.reload();
  if (!patch.changes.length) return;
  // All are found first: a part that moves to another list is briefly on the page twice.
  const targets = new Map(patch.changes.map(({ id }) => [id, find(id)]));
  keepingScroll(() => {
    for (const change of patch.changes) {
      if (change.order) reorder(targets.get(change.id), change);
      else targets.set(change.id, replace(targets.get(change.id), change.html));
    }
  });
  for (const input of document.querySelectorAll('[data-live] [name=csrfmiddlewaretoken][value=""]')) {
    input.value = csrfToken;
  }
  fillOnceTokens();
  const changed = patch.changes.filter((change) => change.html).map(({ id }) => targets.get(id));
  document.dispatchEvent(new CustomEvent("live:patch", { detail: { changed } }));
}

function follow(version) {
  let refusedFromTheStart = true;
  listen(location.href, apply, {
    version,
    onEvent(name, data) {
      if (name === "csrf") csrfToken = data;
    },
    onState(state) {
      if (state === "live" || state === "offline") refusedFromTheStart = false;
      // The server's own page says why. A stream that is always refused would reload without end.
      if (state === "gone" && !refusedFromTheStart) location.reload();
    },
  });
}

const stamped = [...document.querySelectorAll("[data-live-version]")];
if (stamped.length) {
  regions = stamped.map((region) => region.getAttribute("id"));
  fillOnceTokens();
  follow(stamped[0].dataset.liveVersion);
  document.addEventListener("scroll", ({ target }) => target !== document && scrolled.add(target), true);
}
