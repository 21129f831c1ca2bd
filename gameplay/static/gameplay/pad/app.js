// What the pad is showing, and the changes that several screens make to it.
import { isOwn, link, now, send, setup } from "./link.js";
import { basisOf, begun, currentOf, sheetOf } from "./sheet.js";
import { load, store, waiting } from "./storage.js";

const TYPED = `pad.typed.${setup.api}`;
// `draft` and `notes` are the hand being typed or noted. Each is tied to the sheet as it stood when it was begun,
// so that what another phone or the desk does meanwhile is noticed.
export const app = { screen: "game", ...load(TYPED) };

export function keepTyped() {
  const { screen, draft, notes, shown } = app;
  store(TYPED, screen === "hand" ? { screen, draft, notes, shown } : notes && { screen: screen === "notes" ? screen : "game", notes, shown });
}

export function show(screen, more) {
  Object.assign(app, { screen, fault: null, said: null, asked: false }, more);
}

export const turnTo = (sheet) => show("game", { shown: sheet.uuid, chosen: sheet !== app.current });

export function enter(entry, basis = app.sheet && basisOf(app.sheet)) {
  send({ ...basis, ...entry });
  show("game", { saved: true });
}

export function timeLeft({ clock }) {
  return clock ? (clock.paused_with ?? Math.max(0, clock.ends_at - now())) : null;
}

// A league gives a table's code to another match in each round, so a match's address names its round.
function gamesOnOffer() {
  const round = Number(location.hash.match(/^#round-(\d+)$/)?.[1]);
  if (!round) return link.pad.games;
  // Whoever has that address is playing the match now.
  return link.pad.games.filter((game) => game.round === round).map((game) => ({ ...game, postponed: false }));
}

// Brings the sheets up to date, and follows the table from game to game.
export function takeStock() {
  app.waiting = waiting();
  app.queue = app.waiting.filter(isOwn).map((item) => item.entry);
  const sheets = (app.sheets = gamesOnOffer().map((game) => sheetOf(link.pad, game, app.queue)));
  const current = (app.current = currentOf(sheets));
  const shown = sheets.find((sheet) => sheet.uuid === app.shown);
  if (app.screen !== "game") {
    // A game that has left the table stays on the screen until what is being typed for it is saved.
    app.sheet = shown || app.sheet;
    if (app.sheet || app.screen === "more") return;
    app.screen = "game";
  }
  // A finished game stays up until somebody moves on, here or on the other phone.
  const movedOn = current && begun(current) && sheets.indexOf(current) > sheets.indexOf(shown);
  const stays = shown && (app.chosen || (shown.finished ? !movedOn : begun(shown)));
  app.sheet = stays ? shown : current;
  app.shown = app.sheet?.uuid;
}
