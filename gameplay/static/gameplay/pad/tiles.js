// Noting a hand tile by tile: who opens, each play and pass, and then the tiles that are left.
import { app, enter, show, timeLeft } from "./app.js";
import { knownOpener, seatChoice } from "./hand.js";
import { checkHolds, follow, halves, mustLeadDoubleSix, passedOn, scoreNotes, suits, tileOf, wholeSet } from "./notes.js";
import { button, faultText, gains, h, playerName, say, teamName, tile, when } from "./parts.js";
import { Fault, SEATS, SIDES, sum } from "./scoring.js";
import { basisOf, before } from "./sheet.js";

export function beginNotes(sheet) {
  const { uuid: game, next: number } = sheet;
  const may = before(sheet, number).next_opener;
  const fresh = { game, number, opener: knownOpener(sheet, number) ?? (may.length === 1 ? may[0] : null), plays: [], shown: [], basis: basisOf(sheet) };
  show("notes", { notes: app.notes?.game === game && app.notes.number === number ? app.notes : fresh });
}

const checked = (action) => () => {
  try {
    action();
    app.fault = null;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    app.fault = fault;
  }
};

function back(notes) {
  if (notes.shown.length) notes.shown.pop();
  else if (!notes.plays.pop()) notes.opener = null;
}

// One that cannot be is dimmed, and says why when it is touched.
function choice(table, seat, [a, b], action) {
  const name = tileOf(a, b);
  const look = !table.unseen.includes(name) ? ".played" : when(passedOn(table, seat, name) != null, ".denied");
  return button(tile([a, b]), checked(action), look);
}

function offers(game, notes, table) {
  const note = (play) => () => {
    const plays = [...notes.plays, play];
    follow(game, { ...notes, plays });
    notes.plays = plays;
  };
  const offer = (pair) => choice(table, table.turn, pair, note(pair.join("-")));
  const tiles = table.line.length
    ? [...new Set(table.ends)].map((end) => h("div.tiles", suits(game.rules).map((other) => offer([end, other]))))
    : h("div.tiles.all", (mustLeadDoubleSix(game) ? ["6-6"] : wholeSet(game.rules)).map(halves).map(offer));
  return { tiles, go: table.line.length > 0 && button(say("pass"), checked(note("pass")), ".primary.large") };
}

// The tiles shown are given to the seats in order. Where none sleeps, the last player's need no touching.
function leftOver(table, { shown }) {
  const rest = table.unseen.filter((name) => !shown.includes(name));
  let given = 0;
  const left = table.counts.map((count) => shown.slice(given, (given += count)));
  const short = SEATS.filter((seat) => left[seat].length < table.counts[seat]);
  const known = short.length === 1 && table.unseen.length === sum(table.counts);
  if (known) left[short[0]].push(...rest);
  return { left, rest, seat: known ? undefined : short[0] };
}

function counting(sheet, game, notes, table) {
  const { left, rest, seat } = leftOver(table, notes);
  if (seat != null) {
    const touch = (name) => () => {
      const shown = [...notes.shown, name];
      leftOver(table, { shown }).left.forEach((tiles, holder) => tiles.forEach((each) => checkHolds(table, holder, each)));
      notes.shown = shown;
    };
    const ask = say("touch_left", { name: playerName(sheet, seat), count: table.counts[seat] - left[seat].length });
    return { ask, tiles: h("div.tiles", rest.map((name) => choice(table, seat, halves(name), touch(name)))) };
  }
  const record = { opener: notes.opener, plays: notes.plays, left };
  const { score, bonuses, points } = scoreNotes(game, record);
  const line = (label, worth) => h("p.heading", h("span", label), h("b", `+${worth}`));
  const save = () => {
    enter({ kind: "hand", number: notes.number, record, score, time_up: timeLeft(sheet) === 0 }, notes.basis);
    app.notes = null;
  };
  return {
    ask: table.end === "block" ? say("block") : say("went_out", { name: playerName(sheet, table.last) }),
    tiles: h("div.card.stack.tight", line(say(`pips_${game.rules.count}`), points), bonuses.map((b) => line(`${say(b.kind)} (${teamName(sheet, SIDES.indexOf(b.side))})`, b.points))),
    go: button([say("save"), h("small", gains(sheet, score))], save, ".primary.large"),
  };
}

export function notesScreen(sheet) {
  const { notes } = app;
  const title = say("hand_number", notes);
  const game = before(sheet, notes.number);
  if (notes.opener == null) {
    const order = say("order", { names: SEATS.map((seat) => playerName(sheet, seat)).join(" → ") });
    return { title, body: [seatChoice(sheet, "who_opens", null, (seat) => (notes.opener = seat)), h("p.help", order)] };
  }
  const table = follow(game, notes);
  const { ask, tiles, go } = table.end ? counting(sheet, game, notes, table) : offers(game, notes, table);
  const seat = (at) =>
    h(`li${when(!table.end && at === table.turn, ".turn")}`, h("small", playerName(sheet, at)), h("b", `${table.counts[at]}`));
  const laid = (pair) => h(`span${when(pair[0] === pair[1], ".double")}`, tile(pair));
  const cheated = app.fault && app.fault.message !== "played";
  return {
    title,
    top: h("div.noted", h("ol.seats", SEATS.map(seat)), h("div.laid", table.line.map(laid))),
    body: [h("h2", { "aria-live": "polite" }, ask || say("turn", { name: playerName(sheet, table.turn) })), tiles],
    dock: [
      app.fault && h("p.notice.error", { role: "alert" }, faultText(sheet, app.fault), when(cheated, ` ${say("then_points")}`)),
      h("div.chips", button(say("step_back"), checked(() => back(notes))), cheated && button(say("penalty"), () => show("penalty", { form: {}, basis: basisOf(sheet) })), go),
    ],
  };
}
