// Deals a post's rows into pictures, each with the event's heading above and its sponsors below.

import { across, band, COLOURS, disc, DISPLAY, INSIDE, paragraph, roundedBox, space, stack, WIDTH } from "./pen.js";
import { laidOut } from "./sections.js";

// At 1080 pixels across, this fills a phone's screen.
const TALLEST = 2300;
const LEAST_ROOM = 900;
const EMBLEM = 170;
const SPONSORS_IN_A_ROW = 6;
// The five and the three of Capicúa's own tile.
const PIPS = [[-36, -12], [-12, -12], [-24, 0], [-36, 12], [-12, 12], [36, -12], [24, 0], [12, 12]];

const tile = {
  height: EMBLEM / 1.4,
  draw(pen, left, top) {
    pen.save();
    pen.translate(left + EMBLEM / 2, top + this.height / 2);
    pen.rotate(-0.2);
    pen.scale(1.6, 1.6);
    roundedBox(pen, -48, -24, 96, 48, 7);
    pen.fillStyle = COLOURS.ivory;
    pen.fill();
    pen.fillStyle = COLOURS.muted;
    pen.fillRect(-1, -17, 2, 34);
    for (const [x, y] of PIPS) disc(pen, x, y, 4.5, COLOURS.ink);
    pen.restore();
  },
};

function fitted(image, widest, tallest) {
  const scale = Math.min(widest / image.width, tallest / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  return {
    width,
    height,
    draw(pen, left, top) {
      pen.save();
      roundedBox(pen, left, top, width, height, Math.min(12, width / 2, height / 2));
      pen.clip();
      pen.imageSmoothingQuality = "high";
      pen.drawImage(image, left, top, width, height);
      pen.restore();
    },
  };
}

function heading(post, logo) {
  const emblem = logo ? fitted(logo, 1.5 * EMBLEM, EMBLEM) : { ...tile, width: EMBLEM };
  const room = INSIDE - emblem.width - 36;
  const words = stack(
    paragraph(post.event, room, { size: 38, weight: 600, colour: COLOURS.onFeltMuted, lines: 2 }),
    paragraph(post.title, room, { size: 76, weight: 700, colour: COLOURS.ivory, family: DISPLAY, lines: 1 }),
    paragraph(post.subtitle, room, { size: 34, weight: 600, colour: COLOURS.brass, lines: 2 }),
  );
  return stack(band(across([0, emblem], [INSIDE - room, words]), 44, COLOURS.felt), band(space(0), 4, COLOURS.brass));
}

function notes(post) {
  const headings = post.sections.flatMap((section) => section.headings).filter(({ short, label }) => short !== label);
  const key = [...new Set(headings.map(({ short, label }) => `${short}:\u00a0${label}.`))];
  const words = paragraph([...key, ...post.notes].join(" "), INSIDE, { size: 24, colour: COLOURS.muted });
  return words.height ? band(words, 20, COLOURS.surface) : space(0);
}

function sponsorStrip(sponsors) {
  if (!sponsors.length) return space(0);
  const inARow = Math.ceil(sponsors.length / Math.ceil(sponsors.length / SPONSORS_IN_A_ROW));
  const cell = Math.min(INSIDE / inARow, 300);
  const rows = [];
  for (let first = 0; first < sponsors.length; first += inARow) {
    const logos = sponsors.slice(first, first + inARow).map((image) => fitted(image, cell - 24, 96));
    const left = (INSIDE - cell * logos.length) / 2;
    rows.push(band(across(...logos.map((logo, at) => [left + at * cell + (cell - logo.width) / 2, logo])), 18, "#fff"));
  }
  return stack(band(space(0), 1, COLOURS.rule), ...rows);
}

function signature(post, count) {
  const style = { size: 26, colour: COLOURS.onFeltMuted };
  const address = paragraph(post.address.replace(/^https?:\/\//, "") || "Capicúa", INSIDE - 140, style);
  return band(across([0, address], [INSIDE - 140, paragraph(count, 140, { ...style, align: "right" })]), 18, COLOURS.felt);
}

// A section that would fit on a picture of its own is not split over two.
function deal(sections, room) {
  const lots = [[]];
  const fits = (lot, ...parts) => stack(...lot, ...parts).height <= room;
  for (const { head, rows } of sections) {
    rows.forEach((row, at) => {
      const lot = lots[lots.length - 1];
      const needed = at ? [row] : fits([], head, ...rows) ? [head, ...rows] : [head, row];
      if (lot.length && !fits(lot, ...needed)) lots.push([head, row]);
      else lot.push(...(at ? [row] : [head, row]));
    });
  }
  return lots;
}

// Uses the least room that needs no more pictures, so that the last is not left with one row.
function dealEvenly(sections, room) {
  const count = deal(sections, room).length;
  while (count > 1 && room > LEAST_ROOM && deal(sections, room - 40).length === count) room -= 40;
  return deal(sections, room);
}

// Yields one canvas, drawn anew for each picture: a phone has memory for few.
export function* drawPictures(post, logo, sponsors) {
  const [top, foot] = [heading(post, logo), stack(notes(post), sponsorStrip(sponsors))];
  const room = Math.max(TALLEST - top.height - foot.height - signature(post, "").height, LEAST_ROOM);
  const lots = dealEvenly(post.sections.map(laidOut), room);
  const canvas = document.createElement("canvas");
  for (const [at, lot] of lots.entries()) {
    const picture = stack(top, ...lot, foot, signature(post, lots.length > 1 ? `${at + 1}/${lots.length}` : ""));
    Object.assign(canvas, { width: WIDTH, height: picture.height });
    picture.draw(canvas.getContext("2d"), 0, 0);
    yield canvas;
  }
}
