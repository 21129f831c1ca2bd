// The player's own tiles. One touch plays a tile, and a second chooses the end where that matters.
import { h, when } from "../gameplay/draw.js";
import { piece } from "./board.js";
import { halves, tileOf } from "./line.js";
import { link, send } from "./link.js";
import { announce, isCaughtUp, nameOf, shown, stillHeld } from "./shown.js";
import { part, say, setup } from "./words.js";

const rack = part("rack");
let raised = null;
let sending = false;
let redraw, offeredAt;

const button = (label, onclick, classes = "") => Object.assign(h(`button.button${classes}`, { type: "button" }, label), { onclick });
const isCovered = () => setup.one_device && !(isCaughtUp() && link.view.legal.length && shown.uncovered === link.view.step);
const legalNow = () => (isCaughtUp() && !isCovered() && !sending ? link.view.legal : []);
const playsOf = (tile) => legalNow().filter((play) => tileOf(play) === tile);

async function act(call, body) {
  [raised, sending] = [null, true];
  redraw();
  const refusal = await send(call, { ...body, step: link.view.step });
  sending = false;
  if (refusal) announce((shown.remark = refusal));
  redraw();
}

function touch(tile) {
  const plays = playsOf(tile);
  if (plays.length === 1) return act("plays/", { play: plays[0] });
  if (!plays.length) return legalNow().length && announce(say("does_not_fit"));
  raised = raised === tile ? null : tile;
  redraw();
  if (raised) announce(say("which_end"));
  part("prompt").querySelector("button")?.focus();
}

function prompt(offers) {
  const { paused, legal, may_cede: mayCede, step } = link.view;
  const turn = (shown.opener + shown.plays.length) % 4;
  if (paused) return [h("p.loud", say("paused"))];
  if (isCaughtUp() && legal.length && isCovered()) {
    const uncover = () => redraw((shown.uncovered = step));
    return [h("p", say("hand_over", { name: nameOf(turn) })), button(say("show_tiles"), uncover, ".brass")];
  }
  if (offers.length) return [h("p", say("which_end")), ...offers.map(({ play, choose }) => button(say("on_end", { number: halves(play)[0] }), choose, ".brass"))];
  const remark = shown.remark && h("p.remark", shown.remark);
  if (!legalNow().length) return [remark || h("p.quiet", setup.seated && turn === shown.me ? "" : say("waiting", { name: nameOf(turn) }))];
  const yours = h("p.loud", say(shown.plays.length ? "your_turn" : "you_open"), h("span.seconds", { id: "seconds", "aria-hidden": true }));
  return [remark, yours, mayCede && button(say("cede"), () => act("cede/", {}))];
}

// The buttons stay the same elements from turn to turn, so that the focus is not lost.
function drawTiles() {
  const tiles = stillHeld(shown.me, shown.dealt);
  rack.classList.toggle("many", tiles.length > 7);
  rack.classList.toggle("choosing", legalNow().length > 0);
  if (isCovered()) return rack.replaceChildren(...tiles.map(() => h("span.own", h("span.piece.upright.back"))));
  const wanted = tiles.map((tile) => [...rack.children].find((old) => old.dataset.tile === tile) ?? h("button.own", { type: "button", "data-tile": tile }, piece(tile, ".upright")));
  for (const old of [...rack.children]) if (!wanted.includes(old)) old.remove();
  if (wanted.some((node) => !node.isConnected)) rack.append(...wanted);
  for (const node of wanted) {
    const { tile } = node.dataset;
    node.className = `own${when(playsOf(tile).length, " playable")}${when(tile === raised, " raised")}`;
    node.setAttribute("aria-disabled", !playsOf(tile).length);
  }
}

// Returns the places on the line that the raised tile could take.
export function drawRack(draw) {
  redraw = draw;
  if (raised && playsOf(raised).length < 2) raised = null;
  const offers = playsOf(raised).map((play) => ({ play, choose: () => act("plays/", { play }) }));
  const nodes = h("div", prompt(offers));
  const drawn = `${raised} ${link.view.step} ${nodes.textContent}`;
  if (part("prompt").drawn !== drawn) part("prompt").replaceChildren(...nodes.childNodes);
  part("prompt").drawn = drawn;
  rack.hidden = !setup.seated;
  if (setup.seated) drawTiles();
  const first = rack.querySelector(".playable") ?? part("prompt").querySelector(".brass");
  const offer = first && `${link.view.step} ${first.tagName} ${first.dataset.tile}`;
  if (offer && offer !== offeredAt && !part("about").open) first.focus({ preventScroll: true });
  offeredAt = offer;
  return offers;
}

rack.addEventListener("click", ({ target }) => touch(target.closest("[data-tile]")?.dataset.tile));
document.addEventListener("keydown", (event) => {
  if (part("about").open || event.altKey) return;
  if (event.key === "Escape" && raised) {
    const tile = raised;
    redraw((raised = null));
    rack.querySelector(`[data-tile="${tile}"]`).focus();
  }
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...(raised ? part("prompt").querySelectorAll("button") : rack.querySelectorAll(".playable"))];
  if (way && choices.length) choices.slice((choices.indexOf(document.activeElement) + way) % choices.length)[0].focus();
});
