// Turns the projector's slides. The live region stays hidden and untouched; the stage shows a copy of one page of it.

import { followServerTime, showTime } from "./screen-clock.js";
import { showPage, shrink } from "./screen-fit.js";

const TICK_MS = 200;
const POINTER_REST_MS = 3000;
const stage = document.getElementById("stage");
const pauseButton = document.getElementById("pause");
const progress = document.getElementById("turning");
const dwell = 1000 * stage.dataset.seconds;
const slides = () => [...document.querySelectorAll("#slides > .slide")];

let known = slides().map((slide) => slide.id);
let [index, page, pages] = [0, 0, 1];
let [paused, timeWasUp] = [false, false];
let turnedAt = performance.now();
let pointedAt = performance.now();

function draw() {
  showTime();
  for (const box of document.querySelectorAll("[data-shrinks]")) shrink(box);
  pages = showPage(stage, slides()[index], page);
  page = Math.min(page, pages - 1);
  document.getElementById("page").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
}

function turnTo(slide, itsPage) {
  [index, page] = [(slide + known.length) % known.length, itsPage];
  turnedAt = performance.now();
  draw();
}

const forward = () => (page + 1 < pages ? turnTo(index, page + 1) : turnTo(index + 1, 0));
const back = () => (page ? turnTo(index, page - 1) : turnTo(index - 1, Infinity));

function pause() {
  paused = !paused;
  turnedAt = performance.now();
  pauseButton.setAttribute("aria-pressed", paused);
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

// News goes on show at once; any other change leaves the reader's page where it is.
function followPatch() {
  const [before, now] = [known, slides()];
  known = now.map((slide) => slide.id);
  const news = now.findIndex((slide) => "news" in slide.dataset && !before.includes(slide.id));
  const same = known.indexOf(before[index]);
  if (news >= 0 && !paused) return turnTo(news, 0);
  if (same < 0) return turnTo(Math.min(index, known.length), 0);
  index = same;
  draw();
}

function tick() {
  const now = performance.now();
  const timeIsUp = showTime();
  const clock = known.indexOf("slide-clock");
  if (timeIsUp && !timeWasUp && !paused && clock >= 0) turnTo(clock, 0);
  else if (!paused && now - turnedAt >= dwell) forward();
  timeWasUp = timeIsUp;
  progress.value = paused || (known.length === 1 && pages === 1) ? 0 : Math.max(0, now - turnedAt) / dwell;
  document.body.classList.toggle("at-rest", now - pointedAt > POINTER_REST_MS);
}

// Browsers offer this on localhost and over HTTPS only.
function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

const KEYS = { " ": pause, ArrowRight: forward, PageDown: forward, ArrowLeft: back, PageUp: back, f: fullScreen, F: fullScreen };
document.addEventListener("keydown", (event) => {
  const pressesAButton = event.key === " " && event.target.matches("button");
  if (!KEYS[event.key] || pressesAButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
for (const [id, act] of Object.entries({ pause, back, forward, "full-screen": fullScreen })) {
  document.getElementById(id).addEventListener("click", act);
}
for (const name of ["pointermove", "pointerdown"]) document.addEventListener(name, () => (pointedAt = performance.now()));
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("live:patch", followPatch);

document.body.classList.add("turning");
new ResizeObserver(draw).observe(stage);
followServerTime(stage.dataset.time);
setInterval(tick, TICK_MS);
stayAwake();
