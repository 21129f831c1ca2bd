// A game as the table knows it: what the server has, and on top of that the entries that wait on this phone.
import { scoreNotes } from "./notes.js";
import { Fault, SIDES, scoreHand } from "./scoring.js";

export const lastOf = (list) => list[list.length - 1];
export const scoreEntry = (before, told) => (told.record ? scoreNotes(before, told.record) : scoreHand(before, told));

export function before(sheet, number) {
  const earlier = sheet.hands.slice(0, number - 1);
  const next_opener = earlier.length ? lastOf(earlier).next_opener : [];
  return { rules: sheet.rules, number, next_opener, pass_paid: earlier.some((hand) => hand.pass_paid) };
}

// As gameplay/sheets.py does it.
function addUp(sheet) {
  const total = [0, 0];
  const rows = [];
  const penalise = (due) => {
    for (const penalty of sheet.penalties.filter(due)) {
      const score = penalty.against === "home" ? [0, penalty.points] : [penalty.points, 0];
      rows.push({ penalty, ...add(score) });
    }
  };
  const add = (score) => ({ score, total: score.map((points, side) => (total[side] += points)) });
  const called = sheet.hands.findIndex((hand) => hand.time_up) + 1;
  let finished = false;
  let played = 0;
  sheet.hands.forEach((hand, index) => {
    if (finished) return rows.push({ hand, number: index + 1, score: hand.score, uncounted: true });
    played++;
    penalise((penalty) => penalty.number === played);
    rows.push({ hand, number: played, ...add(hand.score) });
    const level = total[0] === total[1];
    const outOfTime = called > 0 && played >= called + sheet.hands_after_time;
    finished = (!level && Math.max(...total) >= sheet.target) || (outOfTime && (!level || sheet.may_be_drawn));
  });
  penalise((penalty) => penalty.number > played);
  const { final } = sheet;
  const score = final ? final.score : total;
  const leader = score[0] === score[1] ? null : score[0] > score[1] ? 0 : 1;
  const winner = final?.absent ? { home: 1, away: 0 }[final.absent] : leader;
  finished = finished || !!final;
  return Object.assign(sheet, { rows, score, played, called, finished, winner: finished ? winner : null, next: sheet.hands.length + 1 });
}

// What an entry says of the sheet that it is typed on.
export function basisOf({ uuid, round, rotation, run, teams, published, moves, hands, penalties, final }) {
  const given = penalties.map(({ against, points, card }) => ({ against, points, card }));
  const on = { teams, published, moves, hands: hands.map((hand) => hand.score), penalties: given, absent: final?.absent };
  // A state that was stored before an upgrade cannot say.
  return { game: uuid, round, rotation, run, on: published && on };
}

// How an undo or a correction names the hand, penalty or walkover that it takes back.
export const naming = ({ key, waits }) => ({ of: key, unsent: waits });

const chosenHand = (hand) => ({ ...hand, end: "domino", winner: SIDES[+(hand.score[1] > hand.score[0])], next_opener: [], waits: true });

function apply(sheet, entry) {
  const { hands } = sheet;
  const { kind, number, key, on } = entry;
  if (on && (on.moves !== sheet.moves || (on.published !== sheet.published && String(on.teams) !== String(sheet.teams)))) return;
  const opener = (entry.record || entry).opener;
  const scored = () => ({ ...scoreEntry(before(sheet, number), entry), key, opener, time_up: entry.time_up, told: entry, at: entry.at, waits: true });
  const last = number === hands.length && lastOf(hands);
  const asSeen = last && String(last.score) === String(entry.was) && (!entry.unsent || last.key === entry.of);
  const isNew = kind === "hand" || (kind === "correction" && entry.unsent);
  if (isNew && number === sheet.next && !sheet.finished) hands.push(scored());
  else if (kind === "correction" && asSeen) hands[number - 1] = scored();
  else if (kind === "undo" && asSeen) hands.pop();
  else if (number) return;
  if (kind === "choice") hands.splice(entry.from - 1, hands.length, ...entry.leaves.map(chosenHand));
  if (kind === "penalty") sheet.penalties.push({ ...entry, number: sheet.finished ? sheet.played || 1 : sheet.played + 1, waits: true });
  if (kind === "undo_penalty") sheet.penalties = sheet.penalties.filter((penalty) => penalty.key !== entry.of);
  if (kind === "undo_walkover") sheet.final = null;
  if (kind === "dispute") sheet.disputed = true;
  if (kind === "walkover") {
    const score = SIDES.map((side) => (entry.absent === "both" ? 0 : sheet.walkover_score[+(side === entry.absent)]));
    sheet.final = { absent: entry.absent, score, key, waits: true };
  }
  // What is typed on top of an unsent entry shares its fate.
  Object.assign(sheet, { waits: true, run: entry.run });
}

export function sheetOf(pad, game, queue) {
  const rules = { ...pad.rules, target: game.target };
  const sheet = addUp({ ...game, rules, hands_after_time: pad.hands_after_time, hands: [...game.hands], penalties: [...game.penalties] });
  for (const entry of queue) {
    if (entry.game !== game.uuid || game.received.includes(entry.key)) continue;
    try {
      apply(sheet, entry);
    } catch (error) {
      // The rules have changed since it was typed. The server will pass it to the desk.
      if (!(error instanceof Fault)) throw error;
    }
    addUp(sheet);
  }
  return sheet;
}

export const begun = (sheet) => sheet.rows.length > 0 || sheet.finished;

// The first unfinished game from the last one played onwards; failing that, the last one played.
export function currentOf(sheets) {
  const from = Math.max(0, sheets.map((sheet) => begun(sheet) && !sheet.ahead_of_time).lastIndexOf(true));
  const next = sheets.slice(from).find((sheet) => !sheet.finished && (begun(sheet) || !sheet.postponed));
  // A match that was put off takes a free table once the desk starts its clock.
  const timed = sheets.find((sheet) => sheet.postponed && sheet.clock && !sheet.finished);
  return (next && begun(next) ? next : timed || next) || sheets[from];
}
