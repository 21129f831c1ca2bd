// The keyboard grid. A row is sent when it is left, and the typist never waits for the answer.
// Until the server has it, what was typed is kept in the browser, so it outlives a reload.

import { timeout } from "../live/timeout.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 15000;

const form = document.getElementById("grid");
const goTo = document.getElementById("go-to");
const lastFault = document.getElementById("last-fault");
const texts = form.dataset;

const rows = [...form.querySelectorAll("[data-game]")].map((element, place) => {
  const [home, away, shown] = element.querySelectorAll("input");
  return { element, place, home, away, shown, note: element.querySelector(".note"), key: `grid:${element.dataset.uuid}` };
});
const rowOf = new Map(rows.flatMap((row) => [row.home, row.away].map((cell) => [cell, row])));
const outbox = new Set();
let sending = null;

const stateOf = (row) => row.element.dataset.state || "";
const typedIn = (row) => `${row.home.value.trim()}:${row.away.value.trim()}`;
// A game on screen has no paper sheet, so the cursor passes it by.
const isDue = (row) => typedIn(row) === ":" && !("onScreen" in row.element.dataset);

function mark(row, state, note) {
  row.element.dataset.state = state;
  row.note.textContent = note;
  for (const cell of [row.home, row.away]) cell.setAttribute("aria-invalid", state === "fault");
  if (lastFault.dataset.key === row.key) lastFault.textContent = "";
  if (state === "fault") {
    lastFault.dataset.key = row.key;
    lastFault.textContent = `${row.element.querySelector("a").textContent}: ${note}`;
  }
}

function count() {
  const counts = {
    empty: rows.filter(isDue).length,
    unsent: rows.filter((row) => stateOf(row) === "unsent").length,
    fault: rows.filter((row) => stateOf(row) === "fault").length,
  };
  for (const [name, number] of Object.entries(counts)) {
    const figure = document.getElementById(`count-${name}`);
    figure.textContent = number;
    figure.parentNode.hidden = !number && name !== "empty";
  }
}

// A browser may refuse storage. The grid then still works, and warns before it is left.
function stored(use) {
  try {
    return use(localStorage);
  } catch (error) {
    return null;
  }
}

function keep(row, left) {
  const draft = { home: row.home.value, away: row.away.value, shown: row.shown.value, left };
  stored((storage) => storage.setItem(row.key, JSON.stringify(draft)));
}

const forget = (row) => stored((storage) => storage.removeItem(row.key));

function restore(row) {
  const draft = stored((storage) => JSON.parse(storage.getItem(row.key)));
  if (!draft) return;
  if (`${draft.home}:${draft.away}` === row.shown.value) return forget(row);
  [row.home.value, row.away.value, row.shown.value] = [draft.home, draft.away, draft.shown];
  mark(row, "draft", texts.draft);
  if (draft.left) commit(row);
}

function commit(row) {
  if (stateOf(row) !== "draft") return;
  keep(row, true);
  mark(row, "sending", texts.sending);
  outbox.add(row);
  count();
  sendNext();
}

async function post(row) {
  const body = new URLSearchParams([row.home, row.away, row.shown].map((input) => [input.name, input.value]));
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  const address = `${texts.address}${row.element.dataset.game}/`;
  return fetch(address, { method: "POST", body, redirect: "manual", signal: timeout(PATIENCE_MS) });
}

function answered(row, answer, sent) {
  row.shown.value = answer.shown;
  if (typedIn(row) !== sent || outbox.has(row)) return keep(row, outbox.has(row));
  if (answer.fault) return mark(row, "fault", answer.fault);
  forget(row);
  // Setting a value would drop the selection in the cell that the typist has gone back to.
  for (const side of ["home", "away"]) if (row[side].value !== answer[side]) row[side].value = answer[side];
  mark(row, "saved", answer.note);
}

async function sendNext() {
  if (sending || !outbox.size) return;
  const [row] = outbox;
  const sent = typedIn(row);
  sending = row;
  outbox.delete(row);
  try {
    const response = await post(row);
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.ok) answered(row, await response.json(), sent);
    else mark(row, "unsent", texts.signedOut);
  } catch (error) {
    if (stateOf(row) !== "draft") outbox.add(row);
    for (const waiting of outbox) mark(waiting, "unsent", texts.unsent);
    count();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  sending = null;
  count();
  sendNext();
}

function enter(cell) {
  cell.focus({ preventScroll: true });
  cell.select();
  cell.scrollIntoView({ block: "center" });
}

// The rows after this one, and then those from the top.
const after = (row) => (row ? [...rows.slice(row.place + 1), ...rows.slice(0, row.place + 1)] : rows);

function goOn(row) {
  const next = after(row).find((other) => other !== row && isDue(other));
  const marked = after(row).find((other) => other !== row && stateOf(other) === "fault");
  commit(row);
  if (next || marked) enter((next || marked).home);
  else document.getElementById("grid-done").focus();
}

function jump() {
  const atTable = rows.filter((row) => row.element.dataset.table === String(Number(goTo.value)));
  goTo.setAttribute("aria-invalid", !atTable.length);
  lastFault.textContent = atTable.length ? "" : texts.noTable;
  if (!atTable.length) return goTo.select();
  goTo.value = "";
  enter((atTable.find(isDue) || atTable[0]).home);
}

function actionFor({ key, target }) {
  const row = rowOf.get(target);
  if (key === "/") return () => enter(goTo);
  if (key === "Escape") {
    const marked = after(row).find((other) => stateOf(other) === "fault");
    return marked && (() => enter(marked.away));
  }
  if (target === goTo) return key === "Enter" && jump;
  if (!row) return null;
  if (key === "Enter") return target === row.home ? () => enter(row.away) : () => goOn(row);
  const neighbour = rows[row.place + { ArrowDown: 1, ArrowUp: -1 }[key]];
  return neighbour && (() => enter(target === row.home ? neighbour.home : neighbour.away));
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// A mark is added to the score in its cell, even while that score is selected.
form.addEventListener("beforeinput", ({ target, data }) => {
  if (rowOf.has(target) && ["*", "+"].includes(data)) target.setSelectionRange(target.value.length, target.value.length);
});

form.addEventListener("input", ({ target }) => {
  const row = rowOf.get(target);
  if (!row) return;
  outbox.delete(row);
  mark(row, "draft", "");
  keep(row, false);
});

form.addEventListener("focusout", ({ target, relatedTarget }) => {
  const row = rowOf.get(target);
  // Looking at another window is not leaving the row: half a score could be taken for the whole.
  if (row && rowOf.get(relatedTarget) !== row && document.activeElement !== target) commit(row);
});

form.addEventListener("submit", (event) => event.preventDefault());

addEventListener("beforeunload", (event) => {
  if (rows.some((row) => ["draft", "sending", "unsent"].includes(stateOf(row)))) event.preventDefault();
});

for (const element of document.querySelectorAll(".with-script")) element.hidden = false;
document.getElementById("save-all").hidden = true;
rows.forEach(restore);
count();
const first = rows.find((row) => stateOf(row) === "draft") || rows.find(isDue);
if (first) enter(first.home);
