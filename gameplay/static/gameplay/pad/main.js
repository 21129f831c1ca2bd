// Draws the pad afresh after every touch and every piece of news.
import { morph } from "../../live/morph.js";
import { app, enter, keepTyped, show, takeStock, timeLeft } from "./app.js";
import { gameScreen } from "./game.js";
import { handScreen } from "./hand.js";
import { awaitsItsRound, connect, isUpToDate, link, now, setup } from "./link.js";
import { disputeScreen, isCalling, moreScreen, openerScreen, penaltyScreen, waitingList, walkoverScreen } from "./more.js";
import { actions, button, gameName, h, say, tile, when } from "./parts.js";
import { atRisk, load, store, waiting } from "./storage.js";
import { notesScreen } from "./tiles.js";

const SCREENS = {
  game: gameScreen,
  hand: handScreen,
  notes: notesScreen,
  more: moreScreen,
  penalty: penaltyScreen,
  walkover: walkoverScreen,
  dispute: disputeScreen,
  opener: openerScreen,
};
const OLD_MS = 15 * 60000;
const BOUNCE_MS = 400;
const BOUNCE_PIXELS = 30;
const root = document.getElementById("pad");
let drawn, lastTurn;

function clock(sheet) {
  const left = sheet && !sheet.finished ? timeLeft(sheet) : null;
  if (left == null) return;
  const seconds = Math.ceil(left / 1000);
  const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return h(`span.clock${when(!left, ".out")}`, { role: "timer" }, time, sheet.clock.paused_with != null && h("small", say("paused")));
}

function bar(title) {
  const { sheet } = app;
  if (title) return h("div.bar", button(say("back"), () => show("game"), ".on-felt"), h("h1", title), clock(sheet));
  const heading =
    link.pad.league && sheet
      ? h("h1", gameName(sheet))
      : h("h1", say("table", { number: link.pad.table }), h("small", sheet ? gameName(sheet) : link.pad.tournament));
  return h("div.bar", heading, clock(sheet), button(say("more"), () => show("more"), ".on-felt"));
}

// With a detail, the server has answered.
const isCutOff = () => link.state === "offline" && !link.detail;

function status() {
  const count = app.waiting.length;
  const trouble = { offline: "offline", refused: setup.by_code ? "code_refused" : "not_signed_in" }[link.state];
  const old = trouble && now() - link.pad.at > OLD_MS;
  const time = old && new Date(link.pad.at).toLocaleString(document.documentElement.lang, { dateStyle: "short", timeStyle: "short" });
  const early = app.waiting.find(awaitsItsRound);
  const texts = [link.detail || (trouble && say(trouble)), old && say("last_news", { time }), count > 0 && say("waiting", { count }), early && say("round_gone", early.entry), atRisk() && say("keep_open")].filter(Boolean);
  const advice = isCutOff() && h("small", say("mobile_data"));
  const calm = say(isUpToDate() ? "all_sent" : "connecting");
  return h(`p.status${when(trouble || link.detail || atRisk(), ".trouble")}`, { id: "status", role: "status" }, texts.join(" ") || calm, advice && [" ", advice]);
}

function call() {
  if (!isCalling()) return;
  const unsent = app.queue.some((entry) => entry.kind === "call") && link.state !== "live";
  return h("div.notice.warning.heading", h("b", say(unsent ? "call_waits" : "called")), button(say("undo_call"), () => enter({ kind: "undo_call" })));
}

const signIn = () => link.state === "refused" && !setup.by_code && h("a.button", { href: setup.tables }, say("sign_in"));

function unopened() {
  app.waiting = waiting();
  const text = { connecting: "connecting", offline: "first_open", refused: setup.by_code ? "wrong_code" : "not_signed_in" }[link.state];
  const elsewhere = link.state === "refused" && h("a.button.primary", { href: setup.tables }, say("other_table"));
  return h("main.empty", h("span", { "aria-hidden": true }, tile([0, 0])), h("h1", link.detail || say(text)), isCutOff() && h("p", say("mobile_data")), elsewhere, waitingList());
}

function screen() {
  try {
    return SCREENS[app.screen](app.sheet);
  } catch (error) {
    // A half-typed hand from before an upgrade or a change of rules must not shut the table out.
    console.error(error);
    show("game", { notes: null });
    return gameScreen(app.sheet);
  }
}

function page() {
  if (!link.pad) return unopened();
  takeStock();
  const { title, top, body, dock } = screen();
  const main = h("main", h("div.body.stack.tight", { tabindex: 0 }, body), h("div.dock.stack.tight", !title && [signIn(), call()], dock));
  return [h("header.felt", bar(title), top, (!title || app.screen === "more") && status()), main];
}

function draw() {
  actions.length = 0;
  morph(root, h("div", { id: "pad", "data-screen": app.screen }, page()));
  // The sheet shows its end, and any other screen its start.
  const shape = [app.screen, app.shown, app.screen === "game" && root.querySelector("main").textContent].join();
  const body = root.querySelector(".body");
  if (body && shape !== drawn) {
    body.scrollTop = app.screen === "game" ? body.scrollHeight : 0;
    // Two long sheets are read from their question.
    root.querySelector(".versions h2")?.scrollIntoView({ block: "nearest" });
  }
  drawn = shape;
  renew();
}

// After an upgrade or a change of language the kept page is fetched again, between two hands.
function renew() {
  const wanted = link.state === "live" && link.pad?.shell;
  const tried = `${location.pathname} ${setup.shell} ${wanted}`;
  if (!wanted || wanted === setup.shell || app.screen !== "game" || app.waiting.length || load("pad.renewed") === tried) return;
  // Only once, or a page that stayed old would reload for ever.
  if (store("pad.renewed", tried)) location.reload();
}

// The second half of a double tap must not land on whatever has taken the button's place.
function bounces({ clientX, clientY, timeStamp, detail }) {
  const soon = detail && lastTurn && timeStamp - lastTurn.timeStamp < BOUNCE_MS;
  return soon && Math.hypot(clientX - lastTurn.clientX, clientY - lastTurn.clientY) < BOUNCE_PIXELS;
}

// Differs whenever one screen, game or question has given way to another.
const scene = () => [app.screen, app.shown, app.form?.absent, app.notes?.opener].join();

function touch(target, { clientX, clientY, timeStamp } = {}) {
  if (!target) return;
  const earlier = scene();
  app.saved = false;
  actions[target.dataset.do]();
  lastTurn = (app.saved || scene() !== earlier) && { clientX, clientY, timeStamp };
  // So that the phone's own back button closes a screen, and not the pad.
  if (app.screen !== "game" && !history.state) history.pushState(true, "");
  keepTyped();
  draw();
}

root.addEventListener("click", (event) => (bounces(event) ? event.preventDefault() : touch(event.target.closest("[data-do]"), event)));
addEventListener("keydown", (event) => {
  const target = [...root.querySelectorAll("[data-key]")].find((key) => key.dataset.key === event.key);
  if (!target || event.repeat || (event.key === "Enter" && event.target.matches(":focus-visible:not(.keypad *, .body)"))) return;
  event.preventDefault();
  touch(target);
});
addEventListener("popstate", () => {
  show("game");
  keepTyped();
  draw();
});
setInterval(() => app.sheet?.clock && !document.hidden && draw(), 1000);
connect(draw);
draw();
document.getElementById("opening").remove();
