// Where the tiles lie, in half tiles from the opening. One arm runs right and winds down, the other left and up.
// A tile's place depends only on those before it, so none moves when the line grows.

export const SEATS = [0, 1, 2, 3];
export const halves = (play) => play.split("-").map(Number);
export const tileOf = (play) => halves(play).sort((a, b) => b - a).join("-");
export const playsBy = (seat, opener, plays) => plays.filter((play, at) => (opener + at) % 4 === seat && play !== "pass");

const degrees = (dx, dy) => Math.round((Math.atan2(dy, dx) * 180) / Math.PI);

// An arm is its open half (x, y), its heading along the row, the side it winds to, and whether it is in a corner.
function extend(arm, [touching, open], reach) {
  const { x, y, heading, down, turning, crosswise } = arm;
  const lie = (firstX, firstY, dx, dy, more) => [
    { x: firstX + dx / 2, y: firstY + dy / 2, angle: degrees(dx, dy) },
    { ...arm, x: firstX + dx, y: firstY + dy, open, crosswise: false, turning: false, ...more },
  ];
  if (touching === open) {
    if (!turning) return [{ x: x + heading, y, angle: 90 }, { ...arm, x: x + heading, crosswise: true }];
    // Across the corner; the next row starts from its tip.
    return [{ x, y: y + down, angle: 0 }, { ...arm, x: x + heading / 2, y: y + down, turning: false }];
  }
  if (turning) return lie(x, y + down, heading, 0);
  if (heading * x + 2 <= reach) return lie(x + heading, y, heading, 0);
  return lie(x, y + down * (crosswise ? 1.5 : 1), 0, down, { turning: true, heading: -heading });
}

// `reach` is how far a row goes from the middle. Each tile keeps `at`, its place among the plays.
export function layOut(plays, reach) {
  const tiles = [];
  let arms;
  plays.forEach((play, at) => {
    if (play === "pass") return;
    const pair = halves(play);
    if (!arms) {
      const crosswise = pair[0] === pair[1];
      arms = [-1, 1].map((way, side) => ({ x: crosswise ? 0 : way / 2, y: 0, heading: way, down: way, open: pair[side], crosswise }));
      tiles.push({ x: 0, y: 0, angle: crosswise ? 90 : 0, pair, at });
      return;
    }
    const side = sideFor(arms, tiles, pair);
    const [place, arm] = extend(arms[side], pair, reach);
    arms[side] = arm;
    tiles.push({ ...place, pair, at, side });
  });
  const next = (play) => extend(arms[sideFor(arms, tiles, halves(play))], halves(play), reach)[0];
  return { tiles, ends: arms?.map((arm) => arm.open), next };
}

// Between equal ends the rules see no difference, so the shorter arm takes the tile.
function sideFor(arms, tiles, [touching]) {
  if (arms[0].open !== arms[1].open) return arms[1].open === touching ? 1 : 0;
  const length = (side) => tiles.filter((tile) => tile.side === side).length;
  return length(0) < length(1) ? 0 : 1;
}

export function boundsOf(places) {
  const span = (axis, half) => [Math.min(...places.map((p) => p[axis] - half(p))), Math.max(...places.map((p) => p[axis] + half(p)))];
  const [left, right] = span("x", (place) => (place.angle % 180 ? 0.5 : 1));
  const [top, bottom] = span("y", (place) => (place.angle % 180 ? 1 : 0.5));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

// From the left end to the right, as it would be read out.
export function inOrder(tiles) {
  const arm = (side) => tiles.filter((tile) => tile.side === side).map((tile) => tile.pair);
  return [...arm(0).reverse().map(([a, b]) => [b, a]), tiles[0].pair, ...arm(1)].map((pair) => pair.join("-"));
}
