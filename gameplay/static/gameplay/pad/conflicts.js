// What the server has kept for the desk. Two sheets of one game are shown side by side, for the table to choose.
import { app, enter } from "./app.js";
import { link } from "./link.js";
import { button, gains, gameName, h, say, scoreText, teamName } from "./parts.js";
import { SIDES } from "./scoring.js";
import { basisOf } from "./sheet.js";

// The hands from where the two sheets part, and the penalties if those differ.
function lines(sheet, { hands, penalties, absent }, withPenalties) {
  const team = (side) => (side === "both" ? say("both_pairs") : teamName(sheet, SIDES.indexOf(side)));
  const texts = [
    ...hands.map(({ score, time_up }) => [gains(sheet, score), time_up && say("time_up")]),
    ...(withPenalties ? penalties : []).map(({ against, points, card }) => [say(card || "penalty"), team(against), points]),
    ...(absent ? [[say("absent", { who: team(absent) })]] : []),
  ];
  return texts.length ? texts.map((parts) => h("span", parts.filter(Boolean).join(" · "))) : say("nothing");
}

function twoSheets({ game, keys, version, number, stored, phone, choices }) {
  const sheet = app.sheets.find((each) => each.uuid === game);
  const withPenalties = [phone, ...choices].some(({ penalties }) => JSON.stringify(penalties) !== JSON.stringify(stored.penalties));
  const option = (name, label, shown) => {
    const offered = choices.find(({ choice }) => choice === name);
    if (!offered && !shown) return;
    const entry = { kind: "choice", choice: name, settles: keys[0], version, from: number, leaves: offered?.hands };
    const text = [h("small", say(label)), lines(sheet, shown || offered, withPenalties), offered && h("small", say("leaves", { score: scoreText(offered.score) }))];
    return button(text, () => enter(entry, basisOf(sheet)), "", { disabled: offered && (sheet.open || name === "stored") ? null : "" });
  };
  const orders = ["stored_first", "phone_first"].filter((name) => choices.some(({ choice }) => choice === name));
  const both = orders.map((name, at) => option(name, at ? "other_order" : "both_played"));
  const oneHand = stored.hands.length === 1 && phone.hands.length === 1;
  return h(
    "section.notice.warning.stack.tight.versions",
    { role: "alert" },
    h("h2", oneHand ? say("two_versions", { number }) : say("two_sheets")),
    sheet !== app.sheet && h("p", gameName(sheet)),
    h("div.two", option("stored", "on_sheet", stored), option("phone", "also_sent", phone)),
    both.length > 0 && h(both.length > 1 ? "div.two" : "div.stack", both),
    h("p.help", say("desk_sees")),
  );
}

export function keptEntries() {
  const { kept, conflicts = [] } = link.pad;
  const isChosen = (key) => app.queue.some((entry) => entry.settles === key);
  const open = conflicts.find(({ keys, game }) => !isChosen(keys[0]) && app.sheets.some((sheet) => sheet.uuid === game));
  const rest = kept.filter(({ entry }) => !isChosen(entry.key) && !conflicts.some(({ keys }) => keys.includes(entry.key)));
  return [rest.length > 0 && h("p.notice.warning", { role: "status" }, say("at_desk", { count: rest.length }), " ", rest[0].detail), open && twoSheets(open)];
}
