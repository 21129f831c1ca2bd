// Elements and tiles. Names only ever become text nodes.
const PIP_PLACES = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

// h("p.notice.error", {role: "alert"}, ...children). Children that are false or null are left out.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const drawn = /^(svg|rect|path|circle)$/.test(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (classes.length) node.setAttribute("class", classes.join(" "));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) if (value != null) node.setAttribute(name, value);
  node.append(...children.flat(3).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

export const when = (condition, classes) => (condition ? classes : "");

export function tile([left, right]) {
  const pips = [left, right].map((half, side) =>
    [...PIP_PLACES[half]].map((place) => h("circle", { cx: 48 * side + 12 + 12 * Math.floor(place / 3), cy: 12 + 12 * (place % 3), r: 4.2 })),
  );
  const label = { viewBox: "0 0 96 48", role: "img", "aria-label": `${left}-${right}` };
  return h("svg.tile", label, h("rect", { x: 1, y: 1, width: 94, height: 46, rx: 7 }), h("path", { d: "M48 8v32" }), pips);
}
