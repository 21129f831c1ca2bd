// The end of a hand, with its count explained, and the end of the game.
import { h } from "../gameplay/draw.js";
import { link, news, numbered, rest } from "./link.js";
import { announce, isSeated, nameOf, shown, sideName } from "./shown.js";
import { part, say, setup } from "./words.js";

// Where a turn clock runs, or nobody is there to press anything. The server allows for it.
const LINGER_MS = 9000;
const panel = part("count");

function howItEnded({ end, last, bonuses }) {
  if (end === "block") return say("block");
  const out = isSeated() && last === shown.me ? say("you_went_out") : say("went_out", { name: nameOf(last) });
  return bonuses.some((bonus) => bonus.kind === "capicua") ? `${out} · ${say("capicua")}` : out;
}

function verdict() {
  const { finished, winner, sides } = link.view;
  if (!finished || !winner) return say(finished ? "game_over" : "stopped");
  const side = winner === "home" ? 0 : 1;
  return isSeated() && side === shown.me % 2 ? say("you_win") : say("winners", { side: sides[side] });
}

// Resolves when it is time to show something else.
export async function showCount(hand, over) {
  const gains = hand?.score.flatMap((points, side) => (points ? h("b.gain", `${sideName(side)} +${points}`) : []));
  const away = (label, href, more) => href && h("a.button", { href, ...more }, say(label));
  const next = !over && h("button.button.primary", { type: "button" }, say("next_hand"));
  const onward = over ? away(setup.again ? "again" : "sheet", setup.again ?? setup.sheet, { class: "button primary" }) : next;
  const heading = h("h2", { tabindex: -1 }, over ? verdict() : howItEnded(hand));
  panel.classList.toggle("over", over);
  panel.replaceChildren(
    h("div.heading", heading, over ? h("b.gain", link.view.score.join("–")) : h("p", gains.length ? gains : say("no_points"))),
    hand ? h("p.reasons", { title: hand.seed && say("seed_line", hand) }, hand.explanation.join(" ")) : "",
    h("div.row", hand && setup.replay && away("replay", numbered(setup.replay, hand.number), { target: "_blank" }), onward),
  );
  panel.hidden = false;
  announce([heading.textContent, ...(hand?.explanation ?? [])].join(" "));
  if (!part("about").open) (next || heading).focus({ preventScroll: true });
  if (over) {
    const standing = () => JSON.stringify([link.view.hash, link.view.state, link.view.score]);
    for (const was = standing(); !link.view.hash && standing() === was; ) await news();
  } else {
    const pressed = new Promise((resolve) => (next.onclick = resolve));
    await Promise.race([pressed, ...(link.view.turn_seconds || !setup.seated ? [rest(LINGER_MS)] : [])]);
  }
  panel.hidden = true;
}
