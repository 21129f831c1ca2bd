// Scores a hand provisionally, so that the pad works offline. The server's `domino` decides, and tests hold the two equal.
// Sides are numbers here: 0 is home. `game` is what a hand starts from: {rules, number, pass_paid, next_opener}.

export const SIDES = ["home", "away"];
export const SEATS = [0, 1, 2, 3];
const MOST = { 6: { seat: 69, pair: 112, domino: 129, block: 126 }, 9: { seat: 152, pair: 270, domino: 365, block: 433 } };
const RARE_ABOVE = { 6: { opponents: 54, all: 92 }, 9: { opponents: 111, all: 199 } };

// `text` names a sentence in texts.py.
export class Fault extends Error {
  constructor(text, values) {
    super(text);
    this.values = values;
  }
}

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const pairOf = (side) => [side, side + 2];
const bySide = (pips) => (pips.length === 4 ? [pips[0] + pips[2], pips[1] + pips[3]] : pips);

export function pointsFor(rules, pips) {
  const step = rules.round_to;
  const lift = rules.rounding === "up" ? step - 1 : (step - 1) >> 1;
  return (Math.floor((pips + lift) / step) * step) / rules.pips_per_point;
}

function blockWinner(rules, pips, last, opener) {
  let counts = bySide(pips);
  if (rules.block === "lightest_player") counts = [Math.min(pips[0], pips[2]), Math.min(pips[1], pips[3])];
  if (rules.block === "blocker_vs_next") {
    if (last == null) throw new Fault("no_blocker");
    counts = [pips[last], pips[(last + 1) % 4]];
    if (last % 2) counts.reverse();
  }
  if (counts[0] !== counts[1]) return counts[0] < counts[1] ? 0 : 1;
  if (rules.tied_block === "void") return null;
  const favoured = rules.tied_block === "blocker" ? last : opener;
  if (favoured == null) throw new Fault(rules.tied_block === "blocker" ? "no_blocker" : "no_opener");
  return favoured % 2;
}

function nextOpener(rules, winner, opener, wentOut, pips) {
  if ((winner == null ? rules.after_tie : rules.after_win) === "right") return opener == null ? [] : [(opener + 1) % 4];
  if (winner == null) return opener == null ? [] : pairOf((opener + (rules.after_tie === "other_side")) % 2);
  if (rules.after_win === "winners") return pairOf(winner);
  if (wentOut != null) return [wentOut];
  return pips.length === 4 ? pairOf(winner).filter((seat) => pips[seat] <= pips[seat ^ 2]) : [];
}

// The pad sends pips only for a block.
function checkBlock(rules, pips) {
  const most = MOST[rules.highest];
  const total = sum(pips);
  if (total > most.block) throw new Fault("too_many", { pips: total, most: most.block });
  if (Math.max(...bySide(pips)) > most.pair) throw new Fault("pair_most", { most: most.pair });
  if (pips.length === 4 && Math.max(...pips) > most.seat) throw new Fault("seat_most", { most: most.seat });
  if (rules.highest === 6 && total % 2) throw new Fault("odd", { pips: total });
  if (bySide(pips).includes(0)) throw new Fault("no_pips");
  if (pips.filter((held) => !held).length > 1) throw new Fault("one_blank");
}

function checkPoints(rules, end, points) {
  const limits = MOST[rules.highest];
  const [least, most] = [1, limits[rules.count === "all" ? end : "pair"]].map((pips) => pointsFor(rules, pips));
  if (points < least || points > most) throw new Fault("range", { least, most });
  const exact = rules.highest === 6 && rules.count === "all" && rules.round_to === 1;
  if (end === "block" && exact && points % 2) throw new Fault("odd", { pips: points });
}

// `told` is a hand as the API takes it. Its bonuses need no check, since the pad offers only those that can be.
export function scoreHand(game, told) {
  const { rules } = game;
  if (told.pips) checkBlock(rules, told.pips);
  else if (told.winner) checkPoints(rules, told.end, told.points);
  return settle(game, told);
}

export function settle(game, { end, winner: named, pips = [], points, last, opener, bonuses: feats = [] }) {
  const { rules } = game;
  const blocked = end === "block";
  const winner = blocked && pips.length ? blockWinner(rules, pips, last, opener) : named ? SIDES.indexOf(named) : null;
  let won = points * rules.pips_per_point;
  if (pips.length) {
    won = winner == null ? 0 : rules.count === "all" ? sum(pips) : bySide(pips)[1 - winner];
    points = pointsFor(rules, won);
  }
  let paid = game.pass_paid;
  const bonuses = [];
  for (const { kind, side } of feats) {
    const worth = (kind === "forced_pass" && !paid && rules.first_forced_pass) || rules[kind];
    if (kind === "forced_pass") paid = true;
    if (worth) bonuses.push({ kind, side, points: worth });
  }
  const early = winner != null && (!blocked || rules.early_hand_on_block) && rules.early_hand[game.number - 1];
  if (early) bonuses.push({ kind: "early_hand", side: SIDES[winner], points: early });
  const score = SIDES.map((side, at) => (at === winner ? points : 0) + sum(bonuses.map((b) => (b.side === side ? b.points : 0))));
  const openers = opener != null ? [opener] : game.next_opener.length ? game.next_opener : [null];
  const answers = openers.map((seat) => nextOpener(rules, winner, seat, blocked ? null : last, blocked ? pips : []));
  return {
    end,
    winner: SIDES[winner] || null,
    points,
    bonuses,
    score,
    rare: won > RARE_ABOVE[rules.highest][rules.count],
    pass_paid: bonuses.some((bonus) => bonus.kind === "forced_pass"),
    next_opener: new Set(answers.map(String)).size === 1 ? answers[0] : [],
  };
}
