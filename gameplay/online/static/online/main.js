// The server is always ahead: bots play at once, and the next hand is dealt as the last one ends.
// This shows it all at the pace of a real table.
import "./copy.js";
import { showCount } from "./count.js";
import { connect, finishedHand, link, news, rest, send } from "./link.js";
import { board, draw } from "./scene.js";
import { announce, nameOf, shown, takeTiles } from "./shown.js";
import { part, playInWords, say, setup } from "./words.js";

const BOT_MS = 750;
const PASS_MS = 900;

function begin(view, plays) {
  const { hash, number, opener, score } = view;
  Object.assign(shown, { hash, number, opener, score, plays, ended: null, dealt: [], uncovered: null });
  takeTiles(view);
  draw();
}

async function showNextPlay({ plays, timed_out: timedOut }) {
  const at = shown.plays.length;
  const [play, seat] = [plays[at], (shown.opener + at) % 4];
  const wait = play === "pass" ? PASS_MS : link.view.players[seat].bot ? BOT_MS : 0;
  if (wait && !document.hidden) await rest(wait - (performance.now() - shown.since));
  shown.plays = plays.slice(0, at + 1);
  shown.since = performance.now();
  const [late, mine] = [timedOut.includes(at + 1), !setup.one_device && seat === link.view.seat];
  const words = mine && !late ? say(play === "pass" ? "you_pass" : "you_play", { tile: play }) : playInWords(nameOf(seat, true), play, late);
  if (late || (mine && play === "pass")) shown.remark = words;
  else if (mine || setup.one_device) shown.remark = "";
  announce(words);
  draw();
}

async function endHand() {
  const hand = link.view.hands.length >= shown.number ? await finishedHand(shown.number) : null;
  if (hand?.hash !== shown.hash) {
    shown.remark = link.view.hash ? say("set_aside") : "";
    return;
  }
  if (!shown.plays.length) shown.opener = hand.opener;
  while (shown.plays.length < hand.plays.length) await showNextPlay(hand);
  await rest(BOT_MS);
  // Bots may have played further hands meanwhile.
  const later = link.view.hands.slice(hand.number);
  const score = link.view.score.map((points, side) => later.reduce((left, each) => left - each[side], points));
  Object.assign(shown, { ended: hand, score, remark: "" });
  draw();
  await showCount(hand, !link.view.hash && !later.length && !link.view.cut_short);
}

// A page that opens on a finished game shows how it ended.
async function showEnd() {
  const hand = link.view.finished && !link.view.cut_short && link.view.hands.length ? await finishedHand(link.view.hands.length) : null;
  const { number, opener, plays } = hand ?? { number: link.view.number, opener: 0, plays: [] };
  Object.assign(shown, { hash: null, number, opener, plays, ended: hand, score: link.view.score, dealt: [] });
  draw();
  await showCount(hand, true);
}

async function follow() {
  await news();
  if (link.view.hash) begin(link.view, link.view.plays);
  for (;;) {
    const { view } = link;
    if (shown.hash && shown.hash !== view.hash) {
      await endHand();
      shown.hash = null;
    } else if (!view.hash) {
      await showEnd();
    } else if (!shown.hash) {
      shown.since = performance.now();
      begin(view, []);
    } else if (shown.plays.length < view.plays.length) {
      await showNextPlay(view);
    } else {
      if (view.legal.length && shown.asked !== view.step) announce(view.plays.length ? `${say("your_turn")} ${board.ends}` : say("you_open"));
      shown.asked = view.legal.length ? view.step : null;
      await news();
    }
  }
}

follow();
connect((view) => {
  if (view.hash && view.hash === shown.hash) {
    Object.assign(shown, { score: view.score, opener: view.opener });
    takeTiles(view);
  }
  if (shown.plays) draw();
});
part("more").onclick = () => part("about").showModal();
part("about").onclick = ({ target }) => target === part("about") && target.close();
part("fill")?.addEventListener("click", () => send("bots/", {}));
part("opening").remove();
