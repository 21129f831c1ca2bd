// Typing a hand: the side, the figure, save. A block can also be counted pair by pair, or player by player.
import { app, enter, show, timeLeft } from "./app.js";
import { now } from "./link.js";
import { halves, pipsOf, wholeSet } from "./notes.js";
import { button, faultText, gains, h, pairLabel, playerName, say, teamName, tile, toggle, when } from "./parts.js";
import { Fault, SEATS, SIDES, pointsFor, scoreHand } from "./scoring.js";
import { basisOf, before, lastOf, naming } from "./sheet.js";

const GOING_OUT = ["capicua", "chuchazo"];
const SEAT_ASKED = { no_blocker: "last", no_opener: "opener" };
// No hand is dealt and played in less.
const SHORTEST_HAND_MS = 45000;

export const knownOpener = (sheet, number) => (app.opener?.game === sheet.uuid && app.opener.number === number ? app.opener.seat : null);

export function beginHand(sheet, more) {
  const places = !more.counted ? 1 : sheet.rules.block === "pair" ? 2 : 4;
  const counts = SEATS.slice(0, places).map(() => ({ digits: "", tiles: [] }));
  const number = more.number || sheet.next;
  const draft = { kind: "hand", number, end: "domino", counts, place: 0, bonuses: [], opener: knownOpener(sheet, number), basis: basisOf(sheet), ...more };
  show("hand", { draft });
}

export function changeHand(sheet) {
  const hand = lastOf(sheet.hands);
  const { end, winner, score: was, time_up, opener } = hand;
  // The rules add the early hand's bonus by themselves.
  const bonuses = (hand.bonuses || hand.told?.bonuses || []).filter(({ kind }) => kind !== "early_hand");
  beginHand(sheet, { kind: "correction", number: sheet.hands.length, was, end, winner, time_up, bonuses, opener, ...naming(hand) });
}

const isTie = (draft) => !draft.winner && !draft.counted;

function told(sheet, draft) {
  const { end, winner, last, opener, counts } = draft;
  const pips = counts.map((count) => +count.digits);
  const figures = draft.counted ? { pips, last } : { winner, points: winner ? pointsFor(sheet.rules, pips[0]) : 0 };
  // A capicúa follows the side that is chosen.
  const bonuses = draft.bonuses.flatMap(({ kind, side }) => {
    if (GOING_OUT.includes(kind)) return end === "domino" ? { kind, side: winner } : [];
    return { kind, side };
  });
  // The opening pass is the later word on who opened.
  const contradicted = opener != null && bonuses.some(({ kind, side }) => kind === "opening_pass" && side !== SIDES[opener % 2]);
  return { end, ...figures, opener: contradicted ? null : opener, bonuses, time_up: draft.time_up ?? timeLeft(sheet) === 0 };
}

function outcome(sheet, draft) {
  try {
    if (!isTie(draft) && draft.counts.some((count) => !count.digits)) throw new Fault("type_pips");
    if (draft.winner && !+draft.counts[0].digits) throw new Fault("no_pips");
    return { result: scoreHand(before(sheet, draft.number), told(sheet, draft)) };
  } catch (fault) {
    if (fault instanceof Fault) return { fault };
    throw fault;
  }
}

function doubt(sheet, draft, result) {
  if (result.rare) return say("rare", result);
  const previous = draft.kind === "hand" && sheet.hands[draft.number - 2];
  const repeats = previous && String(previous.score) === String(result.score) && now() - previous.at < SHORTEST_HAND_MS;
  return repeats && say("same_again", { number: draft.number - 1 });
}

function save(sheet, draft) {
  const { result, fault } = outcome(sheet, draft);
  // A question about a seat comes up where the button was.
  if (fault) return Object.assign(app, { fault, saved: fault.message in SEAT_ASKED });
  if (!app.asked && (app.asked = doubt(sheet, draft, result))) return (app.saved = true);
  const { kind, was, number, of, unsent } = draft;
  enter({ kind, was, number, of, unsent, ...told(sheet, draft), score: result.score }, draft.basis);
}

// Any change to the hand withdraws the question about it.
const editing = (change) => () => {
  change();
  show("hand");
};

function bonusChips(sheet, draft) {
  const { rules } = sheet;
  const times = (kind, side) => draft.bonuses.filter((b) => b.kind === kind && (!side || b.side === side)).length;
  const only = (kinds, kind, side) => {
    const had = times(kind, side);
    draft.bonuses = [...draft.bonuses.filter((b) => !kinds.includes(b.kind)), ...(had ? [] : [{ kind, side }])];
  };
  const bySide = (kind) =>
    SIDES.map((side, at) => {
      const count = times(kind, side);
      const touch = () => (kind === "opening_pass" ? only([kind], kind, side) : draft.bonuses.push({ kind, side }));
      return toggle([`${say(kind)}${when(count > 1, ` ×${count}`)}`, h("small", teamName(sheet, at))], count, editing(touch));
    });
  const passing = ["pass_around", "opening_pass", "forced_pass"].filter((kind) => rules[kind] || rules[`first_${kind}`]);
  const { time_up } = told(sheet, draft);
  return [
    h(
      "div.chips",
      draft.winner && toggle(say("block"), draft.end === "block", editing(() => (draft.end = draft.end === "block" ? "domino" : "block"))),
      GOING_OUT.map((kind) => rules[kind] > 0 && draft.end === "domino" && toggle(say(kind), times(kind), editing(() => only(GOING_OUT, kind)))),
      draft.kind === "correction" && rules.tied_block === "void" && toggle(say("tie"), isTie(draft), editing(() => Object.assign(draft, { winner: null, end: "block" }))),
      (sheet.minutes > 0 || time_up) && toggle(say("time_up"), time_up, editing(() => (draft.time_up = !time_up))),
      times("pass_around") + times("forced_pass") > 0 && button(say("no_bonuses"), editing(() => (draft.bonuses = []))),
    ),
    passing.map((kind) => h("div.two.passing", bySide(kind))),
  ];
}

export function seatChoice(sheet, question, chosen, choose, seats = SEATS) {
  const seat = (at) => toggle(playerName(sheet, at), chosen === at, () => choose(at));
  return h("fieldset.field", h("legend", say(question)), h("div.two", seats.map(seat)));
}

const askSeat = (sheet, draft, question) =>
  seatChoice(sheet, question, draft[SEAT_ASKED[question]], (seat) => editing(() => (draft[SEAT_ASKED[question]] = seat))());

function figures(sheet, draft) {
  const { counts, counted } = draft;
  if (!counted) {
    const side = (name, at) => toggle(pairLabel(sheet, at), draft.winner === name, editing(() => (draft.winner = name)), ".side");
    const label = say(isTie(draft) ? "tied" : `pips_${sheet.rules.count}`);
    return [h("div.two", SIDES.map(side)), h("p.figure-typed", h("span", label), !isTie(draft) && h("output", counts[0].digits || "–"))];
  }
  const name = (at) => (counts.length === 2 ? teamName(sheet, at) : playerName(sheet, at));
  const count = ({ digits }, at) => toggle([h("small", name(at)), h("strong", digits || "–")], draft.place === at, editing(() => (draft.place = at)), ".count");
  return [h("p.help", say("pips_each")), h("div.two", counts.map(count)), draft.last != null && askSeat(sheet, draft, "no_blocker")];
}

function keys(sheet, draft) {
  const count = draft.counts[draft.place];
  const type = (digits) => () => {
    // The clock counts as it stood when the hand was over.
    draft.time_up = told(sheet, draft).time_up;
    Object.assign(count, { digits: digits.replace(/^0(?=\d)/, "").slice(0, 3), tiles: [] });
  };
  const digit = (key) => button(key, editing(type(count.digits + key)), "", { "data-key": key });
  const other = button(say(draft.by_tiles ? "keypad" : "tiles"), editing(() => (draft.by_tiles = !draft.by_tiles)), ".word");
  if (!draft.by_tiles) {
    const erase = button("⌫", editing(type(count.digits.slice(0, -1))), "", { "aria-label": say("erase"), "data-key": "Backspace" });
    return { dock: h("div.keypad", [..."123456789"].map(digit), other, digit("0"), erase) };
  }
  const touch = (name) => () => {
    const tiles = count.tiles.includes(name) ? count.tiles.filter((each) => each !== name) : [...count.tiles, name];
    type(when(tiles.length, `${pipsOf(tiles)}`))();
    count.tiles = tiles;
  };
  const taken = (name) => draft.counts.some((each) => each !== count && each.tiles.includes(name));
  const one = (name) => button(tile(halves(name)), editing(touch(name)), "", { "aria-pressed": count.tiles.includes(name), disabled: taken(name) ? "" : null });
  return { dock: h("div.tiles.all", wholeSet(sheet.rules).map(one)), beside: other };
}

export function handScreen(sheet) {
  const { draft } = app;
  const { result } = outcome(sheet, draft);
  // A block is asked who made it, or who opened, only where that decides it.
  const question = SEAT_ASKED[app.fault?.message] && askSeat(sheet, draft, app.fault.message);
  const input = isTie(draft) || question ? {} : keys(sheet, draft);
  const unasked = draft.counts.findIndex((count, at) => at !== draft.place && !count.digits);
  const label = [say(app.asked ? "yes_save" : "save"), result && h("small", gains(sheet, result.score))];
  const go =
    unasked < 0
      ? button(label, () => save(sheet, draft), ".primary.large", { "data-key": "Enter" })
      : button(say("next"), editing(() => (draft.place = unasked)), ".primary.large", { "data-key": "Enter" });
  const overtaken = draft.kind === "hand" && sheet.hands[draft.number - 1];
  return {
    title: say(draft.kind === "hand" ? "hand_number" : "change", draft),
    body: [figures(sheet, draft), bonusChips(sheet, draft)],
    dock: [
      overtaken && h("p.notice.warning", { role: "status" }, say("overtaken", { number: draft.number, score: gains(sheet, overtaken.score) })),
      question,
      app.fault && !question && h("p.notice.error", { role: "alert" }, faultText(sheet, app.fault)),
      app.asked && h("p.notice.warning", { role: "alert" }, app.asked),
      input.dock,
      h("div.chips", input.beside, go),
    ],
  };
}
