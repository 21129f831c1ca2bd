// Changes elements in place. A kept element keeps its focus, its typed text and its listeners.

// Puts `wanted` where the neighbours `old` stand.
export function arrange(parent, old, wanted) {
  const staying = new Set(wanted);
  let cursor = old.find((node) => staying.has(node)) || (old.length ? old[old.length - 1].nextSibling : null);
  for (const node of old) if (!staying.has(node)) node.remove();
  for (const node of wanted) {
    // Moving an element blurs it, so the others move around the one in focus.
    if (node === cursor || node.contains(document.activeElement)) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

const attribute = (node, name) => (node.getAttribute && node.getAttribute(name)) || "";
const kind = (node) => `${node.nodeName} ${attribute(node, "id")} ${attribute(node, "name")} ${attribute(node, "action")}`;
const look = (node) => `${kind(node)} ${attribute(node, "class")}`;

// For each new node, the old one that it continues, if any.
function counterparts(old, fresh) {
  const found = new Map();
  const unmatched = new Set(old);
  for (const describe of [look, kind]) {
    const waiting = new Map();
    for (const node of unmatched) {
      const description = describe(node);
      if (!waiting.has(description)) waiting.set(description, []);
      waiting.get(description).push(node);
    }
    for (const node of fresh) {
      const match = !found.has(node) && (waiting.get(describe(node)) || []).shift();
      if (!match) continue;
      found.set(node, match);
      unmatched.delete(match);
    }
  }
  return found;
}

function copyAttributes(node, fresh) {
  const isTheViewers = (name) => name === "open" && node.matches("details, dialog");
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isTheViewers(name)) node.removeAttribute(name);
  }
  for (const wanted of fresh.attributes) {
    if (node.getAttribute(wanted.name) !== wanted.value && !isTheViewers(wanted.name)) {
      node.setAttributeNode(wanted.cloneNode());
    }
  }
}

// Makes `node` like `fresh`, which has the same tag and is used up.
export function morph(node, fresh) {
  if (node.isEqualNode(fresh)) return node;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return node;
  }
  copyAttributes(node, fresh);
  const old = [...node.childNodes];
  const children = [...fresh.childNodes];
  const found = counterparts(old, children);
  const wanted = children.map((child) => (found.has(child) ? morph(found.get(child), child) : child));
  arrange(node, old, wanted);
  return node;
}
