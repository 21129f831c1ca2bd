// The pieces that every screen is made of.
import { h, when } from "../draw.js";
import { link, setup } from "./link.js";

export { h, tile, when } from "../draw.js";

const SHORT_NAME = 28;

// A redraw keeps the old elements, so a button holds only its action's place in this list.
export const actions = [];

const text = (name) => (link.pad?.league && setup.league_texts[name]) || setup.texts[name];
export const say = (name, values) => text(name).replace(/%\((\w+)\)s/g, (all, key) => values[key]);

export function button(label, action, classes = "", attributes = {}) {
  return h(`button.button${classes}`, { type: "button", "data-do": actions.push(action) - 1, ...attributes }, label);
}

export const toggle = (label, on, action, classes) => button(label, action, classes, { "aria-pressed": !!on });

// For a button. Long names often begin alike ("Club Social y Deportivo…"), so the words that both share give way first.
export function teamName(sheet, side) {
  const { teams } = sheet;
  if (partnersChange(sheet) || teams.every((name) => name.length <= SHORT_NAME)) return teams[side];
  const [own, other] = [teams[side], teams[1 - side]].map((name) => name.split(" "));
  let shared = 0;
  while (shared < Math.min(own.length, other.length) - 1 && own[shared] === other[shared]) shared++;
  const [first, ...rest] = own.slice(shared);
  let short = first;
  while (rest.length && short.length + rest[0].length < SHORT_NAME) short += ` ${rest.shift()}`;
  return when(shared, "…") + short + when(rest.length, "…");
}

export function playerName(sheet, seat) {
  return sheet.seats[seat] || say("unnamed", { team: teamName(sheet, seat % 2), number: 2 * sheet.pairs[seat % 2] - (seat < 2) });
}

export function pairNames(sheet, side) {
  const names = [sheet.seats[side], sheet.seats[side + 2]].filter(Boolean);
  return names.length ? names : [say("pair", { number: sheet.pairs[side] })];
}

// Such a pair has no name but those of its two players.
export const partnersChange = (sheet) => !!sheet.next_by_seat;

export function pairLabel(sheet, side) {
  const names = pairNames(sheet, side);
  if (partnersChange(sheet)) return names.map((name) => h("b.partner", name));
  return [h("b", teamName(sheet, side)), names.map((name) => h("small", name))];
}

export const rotates = (game) => game.rotation > 1 || !link.pad || link.pad.games.some((other) => other.rotation > 1);
// A league names a game by its number. An entry that waits has no teams, and its number is a hand's.
const hasOwnName = (game) => (link.pad?.league ? !!game.teams : rotates(game));
export const gameName = (game) => (hasOwnName(game) ? say("game", game) : say("round", { number: game.round }));
export const scoreText = (score) => score.join("–");
export const gains = (sheet, score) =>
  score.flatMap((points, side) => (points ? `${teamName(sheet, side)} +${points}` : [])).join(", ") || say("no_points");

export function faultText(sheet, { message, values = {} }) {
  return say(message, { ...values, name: values.seat == null ? "" : playerName(sheet, values.seat) });
}
