// What a table needs now and then: the director, penalties, a walkover, its other games, and what still waits.
import { app, enter, show, turnTo } from "./app.js";
import { knownOpener, seatChoice } from "./hand.js";
import { link, setup } from "./link.js";
import { button, gains, gameName, h, pairLabel, pairNames, playerName, rotates, say, scoreText, teamName, toggle, when } from "./parts.js";
import { SIDES } from "./scoring.js";
import { basisOf, begun, lastOf, naming } from "./sheet.js";

const CARDS = ["yellow", "red", "black"];

export function isCalling() {
  const last = lastOf(app.queue.filter((entry) => entry.kind.endsWith("call")));
  return last ? last.kind === "call" : link.pad.calling;
}

const section = (title, items) => items.length > 0 && h("section.stack.tight", h("h2", say(title)), items);
const typed = (id) => document.getElementById(id).value.trim();
const field = (id, label, attributes) => h("div.field", h("label", { for: id }, say(label)), h("input", { id, autocomplete: "off", ...attributes }));

// It opens apart, and only with a connection: the pad must not give way to a browser's error page.
const helpLink = () => link.state === "live" && h("a.button", { href: document.querySelector("link[rel=help]").href, target: "_blank" }, say("help"));

export function waitingList() {
  const line = ({ table, entry }) => {
    const what = entry.number ? say(entry.kind === "undo" ? "undo" : "hand_number", entry) : say(entry.kind);
    const figure = entry.score ? scoreText(entry.score) : entry.points;
    return h("p", [say("table", { number: table }), entry.round && gameName(entry), what, figure].filter(Boolean).join(" · "));
  };
  return section("on_phone", app.waiting.map(line));
}

export function moreScreen(sheet) {
  const open = (screen) => button(say(screen), () => show(screen, { form: {}, basis: basisOf(sheet) }));
  const mayChange = sheet?.open && !link.pad.finished;
  const penalty = ({ key, waits, against, points, card, seat, reason }) => {
    const culprit = seat == null ? sheet.teams[SIDES.indexOf(against)] : playerName(sheet, seat);
    const text = [culprit, card && say(card), points, reason].filter(Boolean).join(" · ");
    return h("div.heading", h("p", text), mayChange && key && button(say("undo_penalty"), () => enter({ kind: "undo_penalty", ...naming({ key, waits }) })));
  };
  // A round's games at one table are between the same teams, and differ only in the visiting pair.
  const who = (each) => [`${teamName(each, 0)} – ${teamName(each, 1)}`, rotates(each) && pairNames(each, 1).join(", ")].map((line) => line && h("small", line));
  const game = (each) => toggle([gameName(each) + when(begun(each), ` · ${scoreText(each.score)}`), who(each)], each === sheet, () => turnTo(each), ".wraps");
  const version = (hand) => h("p.replaced", `${say("hand_number", hand)} · ${gains(sheet, hand.score)}`);
  return {
    title: say("table", { number: link.pad.table }),
    body: [
      !isCalling() && button(say("call"), () => enter({ kind: "call" }), ".primary.large"),
      mayChange && h("div.chips", open("penalty"), !sheet.finished ? open("walkover") : !sheet.disputed && open("dispute")),
      sheet && [section("penalties", sheet.penalties.map(penalty)), section("versions", sheet.replaced.map(version))],
      waitingList(),
      section("games", app.sheets.map(game)),
      sheet?.links.map(({ label, url }) => h("a.button", { href: url }, label)),
      h("a.button", { href: setup.tables }, say("other_table")),
      helpLink(),
      h("p.help", link.pad.tournament),
    ],
  };
}

export function penaltyScreen(sheet) {
  const { form } = app;
  const side = SIDES.indexOf(form.against);
  const against = (name, at) => toggle(pairLabel(sheet, at), at === side, () => Object.assign(form, { against: name, seat: null }), ".side");
  const usual = [1, 2].map((fifths) => Math.floor((fifths * sheet.target) / 5));
  const set = (points) => button(`${points}`, () => (document.getElementById("points").value = points));
  const card = (name) => toggle(say(name), form.card === name, () => (form.card = form.card === name ? "" : name));
  const save = () => {
    const [points, reason] = [Number(typed("points")), typed("reason")];
    const sound = Number.isInteger(points) && points >= 0 && points <= 10000 && (points || form.card);
    app.fault = side < 0 ? "at_fault" : !sound ? "points_or_card" : !reason && "reason_needed";
    if (!app.fault) enter({ kind: "penalty", ...form, points, reason }, app.basis);
  };
  return {
    title: say("penalty"),
    body: [
      h("fieldset.field", h("legend", say("at_fault")), h("div.two", SIDES.map(against))),
      h("div.chips.points", field("points", "points", { inputmode: "numeric", maxlength: 5, value: usual[0] }), [0, ...usual].map(set)),
      h("div.chips", CARDS.map(card)),
      side >= 0 && form.card && seatChoice(sheet, "card_for", form.seat, (seat) => (form.seat = seat), [side, side + 2]),
      field("reason", "reason", { maxlength: 500 }),
    ],
    dock: [app.fault && h("p.notice.error", { role: "alert" }, say(app.fault)), button(say("save"), save, ".primary.large")],
  };
}

export function walkoverScreen(sheet) {
  const { form } = app;
  const save = () => enter({ kind: "walkover", absent: form.absent, was: sheet.score });
  const choose = (who) => () => {
    form.absent = who;
    if (!sheet.hands.length) save();
  };
  if (form.absent) {
    const who = form.absent === "both" ? say("both_pairs") : sheet.teams[SIDES.indexOf(form.absent)];
    const question = h("p.notice.warning", { role: "alert" }, say("walkover_over_hands", { score: scoreText(sheet.score) }));
    return { title: say("walkover"), body: [h("h2", say("absent", { who })), question], dock: button(say("yes_walkover"), save, ".primary.large") };
  }
  const absent = (who, label) => button(label, choose(who), ".large.side");
  const pairs = h("div.two", SIDES.map((name, at) => absent(name, pairLabel(sheet, at))));
  return { title: say("walkover"), body: [h("h2", say("who_absent")), pairs, absent("both", say("both_pairs"))] };
}

export function disputeScreen() {
  const send = button(say("send_dispute"), () => enter({ kind: "dispute", reason: typed("reason") }), ".primary.large");
  return { title: say("dispute"), body: field("reason", "what_is_wrong", { maxlength: 500 }), dock: send };
}

export function openerScreen(sheet) {
  const choose = (seat) => show("game", { opener: { game: sheet.uuid, number: sheet.next, seat } });
  return { title: say("hand_number", { number: sheet.next }), body: seatChoice(sheet, "who_opens", knownOpener(sheet, sheet.next), choose) };
}
