// Steps through a finished hand with all tiles face up, and lists what its review has marked.
import "./copy.js";
import { h } from "../gameplay/draw.js";
import { Board, hasPassed } from "./board.js";
import { SEATS, halves, playsBy, tileOf } from "./line.js";
import { part, playInWords, say, setup } from "./words.js";

const { hand } = setup;
const board = new Board(part("board"), 140);
const slider = part("step");
const total = hand.plays.length;
const figure = (options) => new Intl.NumberFormat(document.documentElement.lang, options).format;
const [percent, signed] = [figure({ style: "percent" }), figure({ signDisplay: "exceptZero", maximumFractionDigits: 0 })];
let marks = [];

function playName(play, place) {
  return place === 1 ? play : say("tile_on_end", { tile: tileOf(play), number: halves(play)[0] });
}

const advice = ({ play, seat, made, better }) => say("better", { name: hand.players[seat], made: playName(made.play, play), better: playName(better.play, play) });

function show(step) {
  step = Math.max(0, Math.min(total, step));
  const { opener, deal, players } = hand;
  const plays = hand.plays.slice(0, step);
  // A mark is shown on the position in which the choice was made.
  const mark = marks.find(({ play }) => play === step + 1);
  const seats = SEATS.map((seat) => {
    const gone = playsBy(seat, opener, plays).map(tileOf);
    return {
      name: players[seat],
      count: hand.tiles_each - gone.length,
      tiles: deal?.[seat].map(tileOf).filter((tile) => !gone.includes(tile)).sort().reverse(),
      lit: mark && tileOf(mark.better.play),
      turn: step < total && (opener + step) % 4 === seat,
      passed: hasPassed(seat, opener, plays),
      pips: step === total && hand.pips.length === 4 ? hand.pips[seat] : null,
    };
  });
  board.draw({ me: 0, opener, plays, tilesEach: hand.tiles_each, seats, offers: mark ? [{ play: mark.better.play }] : [] });
  const told = step ? playInWords(players[(opener + step - 1) % 4], plays[step - 1], hand.timed_out.includes(step)) : say("opens", seats[opener]);
  part("told").replaceChildren(mark ? h("b", advice(mark)) : told);
  slider.value = step;
  slider.setAttribute("aria-valuetext", say("play_of", { number: step, total }));
}

function markButton(mark) {
  const both = (key, format) => ({ better: format(mark.better[key]), made: format(mark.made[key]) });
  const details = [say("play_of", { number: mark.play, total }), say("chances", both("wins", percent)), say("lead", both("points", signed))];
  const button = h("button.mark", { type: "button" }, h("b", advice(mark)), details.map((line) => h("small", line)));
  button.onclick = () => {
    show(mark.play - 1);
    part("board").scrollIntoView({ block: "nearest" });
  };
  return button;
}

async function review() {
  const list = part("marks");
  list.append(h("p.muted", say("reviewing")));
  try {
    for (;;) {
      const response = await fetch(setup.review, { method: "POST", headers: { "X-CSRFToken": setup.csrf } });
      const answer = await response.json();
      if (!response.ok) return list.replaceChildren(h("p", answer.detail));
      if (answer.done) {
        marks = answer.marks;
        return list.replaceChildren(...(marks.length ? marks.map(markButton) : [h("p", say("no_marks"))]));
      }
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
  } catch (error) {
    list.replaceChildren(h("p", say("no_review")));
  }
}

const move = (by) => show(Number(slider.value) + by);
slider.oninput = () => move(0);
part("back").onclick = () => move(-1);
part("on").onclick = () => move(1);
document.addEventListener("keydown", ({ key, target, altKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && target !== slider && !altKey) move(by);
});
show(0);
review();
