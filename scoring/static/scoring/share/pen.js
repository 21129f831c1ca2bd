// Text and shapes on a canvas. The fonts are the device's own, so a picture can write any name that a page can.

export const WIDTH = 1080;
export const MARGIN = 48;
export const INSIDE = WIDTH - 2 * MARGIN;
// Those of capicua.css, by day: a picture must look the same whoever sends it.
export const COLOURS = {
  felt: "#12472f", onFeltMuted: "#cfe3d3", ivory: "#fbf6e6", brass: "#e9bd55",
  surface: "#fffdf6", ground: "#f5f0e1", rule: "#ddd5bd", ink: "#1d211e", muted: "#5a5f56", accent: "#17603d",
};
const PLAIN = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
export const DISPLAY = '"Iowan Old Style", "Palatino Linotype", Georgia, "Noto Serif", serif';
const LEADING = 1.25;
const SMALLEST = 22;
// A letter with its accents, or an emoji with all that is joined to it.
const SIGN = /[^](?:\p{M}|[\u{1f3fb}-\u{1f3ff}]|\u200d[^])*/gu;

const ruler = document.createElement("canvas").getContext("2d");
const fontOf = ({ size, weight = 400, family = PLAIN }) => `${weight} ${size}px ${family}`;

export function widthOf(text, style) {
  ruler.font = fontOf(style);
  return ruler.measureText(text).width;
}

function wrap(text, width, style) {
  const lines = [];
  const fits = (line) => widthOf(line, style) <= width;
  // A pair breaks between its two names before it breaks inside one.
  const names = text.split(" / ").map((name, at, all) => (at < all.length - 1 ? `${name} /` : name));
  for (const word of names.flatMap((name) => (fits(name) ? name : name.split(" "))).filter(Boolean)) {
    const pieces = fits(word) ? [word] : word.match(SIGN);
    pieces.forEach((piece, at) => {
      const longer = lines.length && lines[lines.length - 1] + (at ? "" : " ") + piece;
      if (longer && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    });
  }
  return lines;
}

// Text that takes more than `style.lines` is set smaller, and then takes more lines. It is never cut.
export function paragraph(text, width, style) {
  const { size, lines: wanted = Infinity, align = "left", colour = COLOURS.ink } = style;
  const lines = wrap(text, width, style);
  if (lines.length > wanted && size > SMALLEST) return paragraph(text, width, { ...style, size: size - 2 });
  return {
    height: lines.length * size * LEADING,
    draw(pen, left, top) {
      Object.assign(pen, { font: fontOf(style), fillStyle: colour, textAlign: align, textBaseline: "alphabetic" });
      const x = left + { left: 0, center: width / 2, right: width }[align];
      lines.forEach((line, at) => pen.fillText(line, x, top + size * (at * LEADING + 0.97)));
    },
  };
}

export const space = (height) => ({ height, draw() {} });

// One part under another.
export function stack(...parts) {
  return {
    height: parts.reduce((sum, part) => sum + part.height, 0),
    draw(pen, left, top) {
      for (const part of parts) {
        part.draw(pen, left, top);
        top += part.height;
      }
    },
  };
}

// Parts side by side, each as [its distance from the left, the part], and level at their middles.
export function across(...cells) {
  const height = Math.max(...cells.map(([, part]) => part.height));
  return {
    height,
    draw: (pen, left, top) => cells.forEach(([x, part]) => part.draw(pen, left + x, top + (height - part.height) / 2)),
  };
}

// A part with room above and below it, on a band as wide as the picture.
export function band(part, padding, fill) {
  const height = Math.ceil(part.height + 2 * padding);
  return {
    height,
    draw(pen, left, top) {
      pen.fillStyle = fill;
      pen.fillRect(0, top, WIDTH, height);
      part.draw(pen, left + MARGIN, top + padding);
    },
  };
}

export function roundedBox(pen, left, top, width, height, radius) {
  const [right, bottom] = [left + width, top + height];
  pen.beginPath();
  pen.moveTo(left + radius, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
}

export function disc(pen, x, y, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
