// Follows a hand that is noted tile by tile, with the deal unseen. A play is "6-3", the touching half first, or "pass".
import { Fault, SEATS, SIDES, settle, sum } from "./scoring.js";

export const halves = (tile) => tile.split("-").map(Number);
export const tileOf = (a, b) => `${Math.max(a, b)}-${Math.min(a, b)}`;
export const pipsOf = (tiles) => sum(tiles.flatMap(halves));
export const suits = (rules) => [...Array(rules.highest + 1).keys()];
export const wholeSet = (rules) => suits(rules).flatMap((a) => suits(rules).slice(0, a + 1).map((b) => tileOf(a, b)));
export const mustLeadDoubleSix = ({ rules, number }) => number === 1 && rules.first_opener === "double_six";

// The suit of this tile on which the seat has passed, if any.
export const passedOn = (table, seat, tile) => halves(tile).find((half) => table.lacks[seat].includes(half));

export function checkHolds(table, seat, tile) {
  if (!table.unseen.includes(tile)) throw new Fault("played", { tile });
  const suit = passedOn(table, seat, tile);
  if (suit != null) throw new Fault("passed_on", { seat, suit, tile });
}

// Hall's condition: every group of seats has as many tiles open to it as it holds.
function canBeDealt(table) {
  for (let mask = 1; mask < 16; mask++) {
    const group = SEATS.filter((seat) => (mask >> seat) & 1);
    const open = table.unseen.filter((tile) => group.some((seat) => passedOn(table, seat, tile) == null));
    if (open.length < sum(group.map((seat) => table.counts[seat]))) return false;
  }
  return true;
}

function lay(table, play) {
  const [touching, leaves] = halves(play);
  const { line, turn } = table;
  const tile = tileOf(touching, leaves);
  checkHolds(table, turn, tile);
  const onTheLeft = line.length && table.ends[1] !== touching;
  table.other_end = line.length ? table.ends[onTheLeft ? 1 : 0] : touching;
  if (onTheLeft) line.unshift([leaves, touching]);
  else line.push([touching, leaves]);
  table.ends = [line[0][0], line[line.length - 1][1]];
  table.unseen = table.unseen.filter((other) => other !== tile);
  Object.assign(table, { last: turn, last_play: [touching, leaves], passes: 0 });
  if (!--table.counts[turn]) table.end = "domino";
  else if (!table.unseen.some((other) => halves(other).some((half) => table.ends.includes(half)))) table.end = "block";
}

// What an onlooker knows after these plays.
export function follow({ rules }, { opener, plays }) {
  const counts = SEATS.map(() => rules.tiles);
  const table = { turn: opener, line: [], ends: [], unseen: wholeSet(rules), counts, lacks: SEATS.map(() => []) };
  for (const play of plays) {
    if (play === "pass") {
      table.lacks[table.turn].push(...table.ends);
      if (++table.passes === 4) table.end = "block";
    } else lay(table, play);
    table.turn = (table.turn + 1) % 4;
  }
  if (!canBeDealt(table)) throw new Fault("false_pass");
  return table;
}

function feats({ rules }, { opener, plays }, table) {
  const found = [];
  let [passes, side] = [0, SIDES[opener % 2]];
  const earn = (kind) => found.push({ kind, side });
  const untilLastTile = plays.slice(0, plays.length - table.passes);
  [...untilLastTile, ...Array(table.end === "block" ? 3 : 0).fill("pass")].forEach((play, turn) => {
    if (play !== "pass") {
      if (passes === 3) earn("pass_around");
      [passes, side] = [0, SIDES[(opener + turn) % 2]];
      return;
    }
    if (turn === 1) earn("opening_pass");
    // The second to pass is the partner.
    if (++passes !== 2) earn("forced_pass");
  });
  if (table.end === "domino") {
    const [touching, leaves] = table.last_play;
    const fitsBoth = table.other_end === leaves || (table.other_end === touching && rules.capicua_equal_ends);
    if (touching !== leaves && fitsBoth) earn("capicua");
    if (!touching && !leaves) earn("chuchazo");
  }
  return found;
}

export function scoreNotes(game, record) {
  const table = follow(game, record);
  const { end, last } = table;
  const told = { end, last, winner: SIDES[last % 2], opener: record.opener, pips: record.left.map(pipsOf) };
  return settle(game, { ...told, bonuses: feats(game, record, table) });
}
