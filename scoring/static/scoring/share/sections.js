// How each kind of section looks. A section is a head, which every picture of it repeats, and its rows.

import { across, band, COLOURS, disc, DISPLAY, INSIDE, paragraph, space, stack, widthOf } from "./pen.js";

const MEDALS = [COLOURS.brass, "#cfd3d2", "#dba877"];
const GAP = 24;
const NAME = { size: 38, weight: 600, lines: 2 };
const NOTE = { size: 26, colour: COLOURS.muted, lines: 2 };
const FIGURE = { size: 36, align: "right" };
const HEADING = { size: 26, weight: 600, colour: COLOURS.muted, align: "right" };

const stripe = (at) => (at % 2 ? COLOURS.ground : COLOURS.surface);
const scoreOf = (line) => (line.score ? line.score.join(" – ") : "–");

function medal(place, size, hasColour) {
  const number = paragraph(String(place || "–"), size, { size: size * 0.58, weight: 700, align: "center", lines: 1 });
  return {
    height: size,
    draw(pen, left, top) {
      if (hasColour && MEDALS[place - 1]) disc(pen, left + size / 2, top + size / 2, size / 2, MEDALS[place - 1]);
      number.draw(pen, left, top + (size - number.height) / 2);
    },
  };
}

function table({ headings, lines }) {
  const styles = headings.map(({ leads }) => (leads ? { ...FIGURE, weight: 700, colour: COLOURS.accent } : FIGURE));
  const widths = headings.map(({ short }, at) => {
    const figures = lines.map((line) => widthOf(line.figures[at], styles[at]));
    return Math.max(widthOf(short, HEADING), ...figures) + GAP + 8;
  });
  const lefts = widths.map((_, at) => widths.slice(at).reduce((left, width) => left - width, INSIDE));
  const cells = (texts, styleOf) => texts.map((text, at) => [lefts[at], paragraph(text, widths[at], styleOf(at))]);
  const room = Math.min(INSIDE, ...lefts) - 80;
  // Where every team is first, as before any game, nobody has earned a medal.
  const hasMedals = lines.some((line) => line.place !== 1);
  const rows = lines.map((line, at) => {
    const name = stack(paragraph(line.name, room, NAME), paragraph(line.note, room, NOTE));
    const figures = cells(line.figures, (column) => styles[column]);
    return band(across([0, medal(line.place, 56, hasMedals)], [80, name], ...figures), 9, stripe(at));
  });
  const shorts = headings.map(({ short }) => short);
  return { head: shorts.length ? band(across(...cells(shorts, () => HEADING)), 12, COLOURS.ground) : space(0), rows };
}

function matches({ lines }) {
  const style = { size: 40, weight: 700, align: "center" };
  const middle = Math.max(...lines.map((line) => widthOf(scoreOf(line), style))) + 2 * GAP;
  const room = (INSIDE - middle) / 2;
  const rows = lines.map((line, at) => {
    const side = (which, align) => {
      const won = line.winner === which ? { weight: 700, colour: COLOURS.accent } : { weight: line.winner ? 400 : 600 };
      return paragraph(line[which], room, { ...NAME, size: 34, align, ...won });
    };
    const sides = line.away
      ? across([0, side("home", "right")], [room, paragraph(scoreOf(line), middle, style)], [room + middle, side("away", "left")])
      : paragraph(line.home, INSIDE, { ...NAME, size: 34, align: "center" });
    return band(stack(sides, paragraph(line.note, INSIDE, { ...NOTE, align: "center" })), 18, stripe(at));
  });
  return { head: space(0), rows };
}

function score({ lines: [line] }) {
  const sides = line.away ? ["home", "away"] : ["home"];
  const room = INSIDE / sides.length - GAP;
  const level = (partOf) => across(...sides.map((side, at) => [at * (room + GAP) + GAP / 2, partOf(side, at)]));
  const styleOf = (side) => ({ weight: 700, align: "center", colour: line.winner === side ? COLOURS.accent : COLOURS.ink });
  const names = level((side) => paragraph(line[side], room, { ...styleOf(side), size: 52, family: DISPLAY, lines: 3 }));
  const figures = level((side, at) => paragraph(line.score ? String(line.score[at]) : "", room, { ...styleOf(side), size: 140, lines: 1 }));
  const note = paragraph(line.note, INSIDE, { ...NOTE, size: 32, align: "center" });
  return { head: space(0), rows: [band(stack(names, figures, note), 44, COLOURS.surface)] };
}

function podium({ lines }) {
  const rows = lines.map((line, at) => {
    const size = line.place === 1 ? 140 : 96;
    const name = paragraph(line.name, INSIDE, { size: size * 0.55, weight: 700, family: DISPLAY, align: "center", lines: 2 });
    const players = paragraph(line.note, INSIDE, { ...NOTE, size: 30, align: "center", lines: 3 });
    const step = stack(across([(INSIDE - size) / 2, medal(line.place, size, true)]), space(14), name, players);
    return band(step, size * 0.32, stripe(at));
  });
  return { head: space(0), rows };
}

export function laidOut(section) {
  const { head, rows } = { table, matches, score, podium }[section.layout](section);
  const title = paragraph(section.title, INSIDE, { size: 32, weight: 700, colour: COLOURS.accent });
  return { head: section.title ? stack(band(title, 12, COLOURS.rule), head) : head, rows };
}
