// How much of the table has been shown so far, and what its seats and sides are called.
import { h } from "../gameplay/draw.js";
import { playsBy, tileOf } from "./line.js";
import { link } from "./link.js";
import { part, say, setup } from "./words.js";

export const shown = { hash: null, plays: null, ended: null, dealt: [], me: 0, since: 0, remark: "" };
export const isSeated = () => setup.seated && !setup.one_device;

export function announce(words) {
  const log = part("said");
  log.append(h("p", words));
  if (log.children.length > 20) log.firstChild.remove();
}

export const nameOf = (seat, plain) => (!plain && isSeated() && seat === shown.me ? say("you") : link.view.players[seat].name);
export const sideName = (side) => (isSeated() && setup.again ? say(side === shown.me % 2 ? "us" : "them") : link.view.sides[side]);
export const isCaughtUp = () => shown.hash && shown.hash === link.view.hash && !shown.ended && shown.plays.length === link.view.plays.length;

export function takeTiles(view) {
  if (view.seat == null) return;
  shown.me = view.seat;
  shown.dealt = [...view.tiles, ...playsBy(view.seat, view.opener, view.plays).map(tileOf)].sort().reverse();
}

export function stillHeld(seat, dealt) {
  const gone = playsBy(seat, shown.opener, shown.plays).map(tileOf);
  return dealt.filter((tile) => !gone.includes(tileOf(tile)));
}
