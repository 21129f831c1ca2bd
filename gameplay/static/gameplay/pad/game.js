// The screen that is up most of the time: the sheet, and who won the next hand.
import { app, enter, show, timeLeft, turnTo } from "./app.js";
import { keptEntries } from "./conflicts.js";
import { beginHand, changeHand } from "./hand.js";
import { link } from "./link.js";
import { mustLeadDoubleSix } from "./notes.js";
import { button, gains, gameName, h, pairLabel, pairNames, partnersChange, playerName, say, scoreText, teamName, tile, when } from "./parts.js";
import { SIDES } from "./scoring.js";
import { before, begun, lastOf, naming } from "./sheet.js";
import { beginNotes } from "./tiles.js";

export function scoreboard(sheet) {
  const side = (at) =>
    h(
      `div.side${when(sheet.winner === at, ".won")}`,
      partnersChange(sheet)
        ? pairLabel(sheet, at)
        : [h(`b${when(teamName(sheet, at) !== sheet.teams[at], ".long")}`, sheet.teams[at]), pairNames(sheet, at).map((name) => h("small", name))],
      h("strong", { id: `total-${SIDES[at]}` }, `${sheet.score[at]}`),
      h("small.to-go", sheet.finished ? when(sheet.winner === at, say("winners")) : say("to_go", { points: Math.max(0, sheet.target - sheet.score[at]) })),
    );
  return h("div.two.scoreboard", side(0), side(1));
}

function row(sheet, { hand, penalty, number, score, total, uncounted }) {
  const cell = (side) => h("td", score[side] > 0 && [h("small", `+${score[side]}`), " ", total && h("b", `${total[side]}`)]);
  const { waits } = hand || penalty;
  const mark = penalty ? say(penalty.card || "penalty") : hand.end === "block" && say(hand.winner ? "block" : "tie");
  const heading = h("th", { scope: "row" }, number, mark && h("small", mark), waits && link.state !== "live" && h("small.waits", say("waits")));
  return h(`tr${when(uncounted || sheet.final, ".replaced")}`, cell(0), heading, cell(1));
}

function table(sheet) {
  const headings = [sheet.teams[0], say("hand"), sheet.teams[1]].map((name) => h("th", { scope: "col" }, h("span.unseen", name)));
  return h("table.acta", h("thead", h("tr", headings)), h("tbody", sheet.rows.map((each) => row(sheet, each))));
}

function undo(sheet) {
  const number = sheet.hands.length;
  const hand = lastOf(sheet.hands);
  const { score, told, time_up } = hand;
  enter({ kind: "undo", number, was: score, ...naming(hand) });
  const { end, winner, pips, points, last, opener, bonuses, record } = told || {};
  const entry = told && { kind: "hand", number, time_up, score, end, winner, pips, points, last, opener, bonuses, record };
  app.said = { game: sheet.uuid, number, score, entry };
}

function undone(sheet) {
  const { said } = app;
  if (said?.game !== sheet.uuid || said.number !== sheet.next) return;
  const text = say("undone", { number: said.number, score: gains(sheet, said.score) });
  return h("div.notice.heading", { role: "status" }, text, said.entry && button(say("put_back"), () => enter(said.entry)));
}

function lastEntry(sheet) {
  if (!sheet.open) return h("p.help", say("closed"));
  if (sheet.final) return !!sheet.final.absent && button(say("undo_walkover"), () => enter({ kind: "undo_walkover", ...naming(sheet.final) }));
  const number = sheet.hands.length;
  const buttons = [button(say("undo", { number }), () => undo(sheet), ".quiet"), button(say("change", { number }), () => changeHand(sheet), ".quiet")];
  return number > 0 && h("div.two", buttons);
}

function opens(sheet) {
  const game = before(sheet, sheet.next);
  const told = app.opener?.game === sheet.uuid && app.opener.number === sheet.next;
  const names = (told ? [app.opener.seat] : game.next_opener).map((seat) => playerName(sheet, seat));
  let text = say(mustLeadDoubleSix(game) ? "double_six_opens" : "who_opens");
  if (names.length) text = say(names[1] ? "either_opens" : "opens", { name: names[0], other: names[1] });
  return button(text, () => show("opener"), ".quiet.opens");
}

function lastHand(sheet) {
  const from = sheet.called || (timeLeft(sheet) === 0 && sheet.next);
  if (!from) return;
  const left = from + sheet.hands_after_time - sheet.next;
  return h("p.notice.warning", { role: "status" }, h("b", say(left > 0 ? "one_more" : left ? "level" : "last_hand")));
}

function playing(sheet) {
  const won = (side) => button([h("small", say("won_by")), partnersChange(sheet) ? pairLabel(sheet, side) : h("b", teamName(sheet, side))], () => beginHand(sheet, { winner: SIDES[side] }), `.primary.large.${SIDES[side]}`);
  return [
    lastHand(sheet),
    opens(sheet),
    h(
      "div.chips",
      button(say("block"), () => beginHand(sheet, { end: "block", counted: true })),
      sheet.rules.tied_block === "void" && button(say("tie"), () => beginHand(sheet, { end: "block" })),
      button(say("tile_by_tile"), () => beginNotes(sheet)),
    ),
    h("div.two", won(0), won(1)),
  ];
}

function ended(sheet) {
  // Pairs that sat down in the wrong order have left an earlier game of the round to play.
  const owed = app.sheets.find((other) => other.round === sheet.round && !other.finished && !other.postponed);
  const where = (seat) => {
    if (seat?.round === sheet.round) return say(seat.table === link.pad.table ? "stay" : "go_to", seat);
    if (owed?.rotation < sheet.rotation) return say("ask_director");
    return seat ? say(seat.table ? "round_table" : "sits_out", seat) : say("no_seat");
  };
  const move = (seat, names) => h("div.side", h("b", where(seat)), names.map((name) => h("small", name)));
  const moves = partnersChange(sheet)
    ? sheet.next_by_seat.map((seat, at) => move(seat, [playerName(sheet, at)]))
    : sheet.next_seats.map((seat, side) => move(seat, pairNames(sheet, side)));
  // Until the next round is published, all four would be told the same nothing.
  const knowsMoves = !partnersChange(sheet) || sheet.next_by_seat.some(Boolean);
  const awaits = link.pad.confirmation !== "off" && sheet.open;
  const [losers, anyone] = partnersChange(sheet) ? ["a_loser", "a_player"] : ["opponents", "either"];
  const confirmer = link.pad.confirmation !== "opponents" ? link.pad.confirmation : sheet.winner == null ? anyone : losers;
  const doubt = sheet.disputed ? "disputed" : sheet.in_conflict && "held";
  const status = doubt ? doubt : awaits ? `awaits_${confirmer}` : sheet.final?.absent ? "walkover" : "game_over";
  const next = app.current.finished ? null : app.current;
  const otherwise = owed ? button(say("unfinished", { game: gameName(owed) }), () => turnTo(owed), ".large") : h("p.help", say("no_game"));
  return [
    h(`p.notice.${awaits || doubt ? "warning" : "success"}`, { role: "status" }, h("b", say(status))),
    knowsMoves && h("div.two.moves", moves),
    next ? button(say("next_game"), () => turnTo(next), ".primary.large") : otherwise,
  ];
}

function elsewhere(sheet) {
  const earlier = app.sheets.slice(0, app.sheets.indexOf(sheet));
  const way = (text, other) => button(say(text, { game: gameName(other), score: scoreText(other.score) }), () => turnTo(other), ".quiet");
  if (sheet !== app.current && !sheet.finished && !app.current.finished) return way("to_current", app.current);
  const unfinished = earlier.find((other) => begun(other) && !other.finished);
  if (unfinished) return way("unfinished", unfinished);
  return !begun(sheet) && lastOf(earlier)?.finished && way("previous", lastOf(earlier));
}

export function gameScreen(sheet) {
  const empty = (text) => h("div.empty.muted", h("span", { "aria-hidden": true }, tile([6, 6])), h("p", say(text)));
  if (!sheet) return { body: [keptEntries(), empty(link.pad.finished ? "tournament_over" : "no_game")] };
  return {
    top: scoreboard(sheet),
    body: [elsewhere(sheet), begun(sheet) ? table(sheet) : empty("first_hand"), lastEntry(sheet), undone(sheet), keptEntries()],
    dock: link.pad.finished ? h("p.notice", say("tournament_over")) : sheet.finished ? ended(sheet) : playing(sheet),
  };
}
