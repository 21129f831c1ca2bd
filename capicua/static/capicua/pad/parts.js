// The pieces that every screen is made of. Names and reasons only ever become text nodes.
import { setup } from "./link.js";

const PIP_PLACES = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];
// A redraw keeps the old elements, so a button holds only its action's place in this list.
export const actions = [];

export const say = (name, values) => setup.texts[name].replace(/%\((\w+)\)s/g, (all, key) => values[key]);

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

export function button(label, action, classes = "", attributes = {}) {
  return h(`button.button${classes}`, { type: "button", "data-do": actions.push(action) - 1, ...attributes }, label);
}

export const toggle = (label, on, action, classes) => button(label, action, classes, { "aria-pressed": !!on });

export function tile([left, right]) {
  const pips = [left, right].map((half, side) =>
    [...PIP_PLACES[half]].map((place) => h("circle", { cx: 48 * side + 12 + 12 * Math.floor(place / 3), cy: 12 + 12 * (place % 3), r: 4.2 })),
  );
  const label = { viewBox: "0 0 96 48", role: "img", "aria-label": `${left}-${right}` };
  return h("svg.tile", label, h("rect", { x: 1, y: 1, width: 94, height: 46, rx: 7 }), h("path", { d: "M48 8v32" }), pips);
}

export function playerName(sheet, seat) {
  return sheet.seats[seat] || say("unnamed", { team: sheet.teams[seat % 2], number: 2 * sheet.pairs[seat % 2] - (seat < 2) });
}

export function pairNames(sheet, side) {
  const names = [sheet.seats[side], sheet.seats[side + 2]].filter(Boolean);
  return names.length ? names : [say("pair", { number: sheet.pairs[side] })];
}

export const pairLabel = (sheet, side) => [h("b", sheet.teams[side]), pairNames(sheet, side).map((name) => h("small", name))];
export const gameName = (game) => say("game", game);
export const scoreText = (score) => score.join("–");
export const gains = (sheet, score) =>
  score.flatMap((points, side) => (points ? `${sheet.teams[side]} +${points}` : [])).join(", ") || say("no_points");

export function faultText(sheet, { message, values = {} }) {
  return say(message, { ...values, name: values.seat == null ? "" : playerName(sheet, values.seat) });
}
