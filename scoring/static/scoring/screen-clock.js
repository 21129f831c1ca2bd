// The server's time, whatever this machine believes. performance.now() ignores the machine's own clock.

import { timeout } from "../live/timeout.js";

const ASK_EVERY_MS = 20000;
const SLOWEST_ANSWER_MS = 2000;
let ahead, offset;

async function ask(url) {
  const asked = performance.now();
  try {
    const time = await (await fetch(url, { cache: "no-store", signal: timeout(ASK_EVERY_MS) })).json();
    const answered = performance.now();
    if (!time.now || (ahead !== undefined && answered - asked > SLOWEST_ANSWER_MS)) return;
    ahead = time.now - (asked + answered) / 2;
    offset = time.offset;
  } catch (error) {
    // The clock runs on from the last answer.
  }
}

export function followServerTime(url) {
  ask(url);
  setInterval(ask, ASK_EVERY_MS, url);
  document.addEventListener("visibilitychange", () => ask(url));
}

const two = (number) => String(number).padStart(2, "0");

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Returns whether a game's time is up.
export function showTime() {
  if (ahead === undefined) return false;
  const now = performance.now() + ahead;
  for (const element of document.querySelectorAll("[data-time-of-day]")) {
    write(element, new Date(now + offset).toISOString().slice(11, 16));
  }
  let up = false;
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const { ends, paused } = clock.dataset;
    const left = Math.max(0, Math.ceil((Date.parse(ends) - (paused ? Date.parse(paused) : now)) / 1000));
    write(clock.querySelector(".countdown"), `${two(Math.floor(left / 60))}:${two(left % 60)}`);
    up = !left;
    clock.classList.toggle("up", up);
  }
  return up;
}
