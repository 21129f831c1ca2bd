// Draws the table as far as it has been shown: the score, the seats, the line and the player's own tiles.
import { h, when } from "../gameplay/draw.js";
import { Board, hasPassed } from "./board.js";
import { SEATS, playsBy } from "./line.js";
import { link, numbered, serverTime } from "./link.js";
import { fitted } from "./names.js";
import { drawRack } from "./rack.js";
import { announce, isCaughtUp, isSeated, nameOf, shown, sideName, stillHeld } from "./shown.js";
import { part, say, setup } from "./words.js";

export const board = new Board(part("board"), 230);

function seatOf(seat) {
  const { opener, plays, ended } = shown;
  const { players, options, paused } = link.view;
  const notes = players[seat].bot ? say("bot") : players[seat].here ? "" : say("not_here");
  const who = { name: nameOf(seat), notes };
  if (ended?.deal) {
    return { ...who, tiles: stillHeld(seat, ended.deal[seat]), pips: ended.pips[seat], won: ended.winner === (seat % 2 ? "away" : "home") };
  }
  const count = shown.hash ? options.tiles - playsBy(seat, opener, plays).length : 0;
  return { ...who, count, passed: hasPassed(seat, opener, plays), turn: shown.hash && !paused && (opener + plays.length) % 4 === seat };
}

function drawScore() {
  const { target } = link.view.options;
  const side = (number) => {
    const bar = h("i");
    bar.style.width = `${Math.min(100, (100 * shown.score[number]) / target)}%`;
    return h(`p.side${when(number, ".away")}`, fitted(sideName(number), link.view.sides), h("b", `${shown.score[number]}`), h("span.race", bar));
  };
  const middle = h("p.stage", h("b", shown.number > 0 && say("hand_number", shown)), h("small", { id: "clock" }));
  const first = isSeated() ? shown.me % 2 : 0;
  part("score").replaceChildren(side(first), middle, side(1 - first));
}

function drawAbout() {
  const { title, hands, hash, score } = link.view;
  if (part("hands").drawn === (part("hands").drawn = JSON.stringify([title, hands, hash, score]))) return;
  const number = (at) => (setup.replay ? h("a.button.small", { href: numbered(setup.replay, at), target: "_blank", "aria-label": `${say("replay")}: ${say("hand_number", { number: at })}` }, `${at}`) : `${at}`);
  const row = (first, cells, tag = "td") => h("tr", h("td", first), cells.map((cell) => h(tag, `${cell}`)));
  const rows = hands.map((points, at) => row(number(at + 1), points.map((each) => each || "")));
  part("hands").replaceChildren(h("thead", row("", [0, 1].map(sideName), "th")), h("tbody", rows), h("tfoot", row("", score)));
  part("title").textContent = title;
  part("hash").textContent = hash;
}

export function draw() {
  const { view } = link;
  const inviting = part("invitation") && view.players.some((player) => !player.here) && shown.me === 0;
  if (part("invitation")) part("invitation").hidden = !inviting;
  document.body.classList.toggle("seated", !!setup.seated && !!shown.hash && !shown.ended);
  part("dock").hidden = !shown.hash || !!shown.ended;
  const offers = drawRack(draw);
  board.draw({ me: shown.me, opener: shown.opener, plays: shown.plays, tilesEach: view.options.tiles, seats: SEATS.map(seatOf), offers });
  drawScore();
  drawAbout();
  tick();
}

function tick() {
  if (!shown.plays) return;
  const { game_ends_at: gameEnd, turn_ends_at: turnEnd, turn_seconds: seconds, options, legal, step, finished } = link.view;
  const left = (end) => Math.max(0, Math.ceil((end - serverTime()) / 1000));
  const reading = (end) => (left(end) ? `${Math.floor(left(end) / 60)}:${`${left(end) % 60}`.padStart(2, "0")}` : say("time_up"));
  part("clock").textContent = gameEnd && !finished ? reading(gameEnd) : say("target", options);
  const share = turnEnd && isCaughtUp() ? Math.min(1, (turnEnd - serverTime()) / 1000 / seconds) : 0;
  document.body.style.setProperty("--time", Math.max(0, share));
  if (part("seconds")) part("seconds").textContent = share > 0 ? Math.min(seconds, left(turnEnd)) : "";
  if (share > 0 && legal.length && left(turnEnd) === 10 && shown.warned !== step) {
    shown.warned = step;
    announce(say("hurry"));
  }
}

setInterval(tick, 250);
