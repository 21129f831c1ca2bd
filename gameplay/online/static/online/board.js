// The cloth with its line of tiles and its four seats, for the table and the replay alike.
import { h, tile, when } from "../gameplay/draw.js";
import { SEATS, boundsOf, halves, inOrder, layOut } from "./line.js";
import { fitted } from "./names.js";
import { say } from "./words.js";

const UNIT = 48;
const LARGEST = 1.15;
// From the viewer's seat, in the order of play.
const PLACES = ["near", "right", "far", "left"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const piece = (play, classes = "") => h(`span.piece${classes}`, tile(halves(play)));
const put = ({ x, y, angle }) => `translate(${x * UNIT}px, ${y * UNIT}px) rotate(${angle}deg)`;

export class Board {
  // `taken` is about how much of the cloth's height is not for the line.
  constructor(element, taken) {
    this.taken = taken;
    this.chain = h("div.chain");
    this.field = h("div.field-of-play", { role: "img" }, this.chain);
    this.plates = PLACES.map((place) => h(`div.seat.${place}`));
    this.laid = new Map();
    element.append(...this.plates, this.field);
    new ResizeObserver(() => this.scene && this.drawLine(false)).observe(this.field);
  }

  // scene: { me, opener, plays, tilesEach, seats: [{ name, notes, turn, passed, count, tiles, lit, pips }], offers: [{ play, choose }] }
  draw(scene) {
    this.scene = scene;
    for (const seat of SEATS) this.drawSeat(seat);
    this.drawLine(true);
  }

  plateOf(seat) {
    return this.plates[(seat - this.scene.me + 4) % 4];
  }

  drawSeat(seat) {
    const { name, notes, turn, passed, count, tiles, lit, pips, won } = this.scene.seats[seat];
    const plate = this.plateOf(seat);
    const drawn = JSON.stringify([seat, this.scene.seats[seat]]);
    if (plate.drawn === drawn) return;
    plate.drawn = drawn;
    Object.entries({ turn, won, open: tiles, away: seat % 2 }).forEach(([state, on]) => plate.classList.toggle(state, !!on));
    const held = tiles
      ? h("div.held", tiles.map((each) => piece(each, `.upright${when(each === lit, ".lit")}`)))
      : h("div.held", { role: "img", "aria-label": say("tiles_left", { count }) }, Array.from({ length: count }, () => h("i")), h("b", `${count}`));
    const note = pips == null ? notes : say("pips", { count: pips });
    plate.replaceChildren(h("p.who", h("b", fitted(name, this.scene.seats.map((each) => each.name))), note && h("small", note)), held, passed ? h("span.knock", say("pass")) : "");
  }

  drawLine(moving) {
    const { plays, opener, tilesEach, offers = [] } = this.scene;
    const [width, height] = [this.field.clientWidth - 12, this.field.clientHeight - 12];
    // The rows are set for a whole hand's tiles, and stay so while a panel takes some of the room.
    const room = this.field.parentNode.parentNode;
    const shape = this.field.clientWidth / Math.max(200, room.clientHeight - this.taken);
    const reach = Math.min(11, Math.max(4, Math.round(Math.sqrt(4.5 * tilesEach) * shape ** 0.85 - 0.7))) + 0.5;
    const line = layOut(plays, reach);
    const wanted = new Map(line.tiles.map((place) => [`${place.at} ${place.pair}`, place]));
    for (const [key, node] of this.laid) if (!wanted.has(key)) this.laid.delete(key) && node.remove();
    const fresh = [...wanted.keys()].filter((key) => !this.laid.has(key));
    for (const key of fresh) this.laid.set(key, this.chain.appendChild(piece(wanted.get(key).pair.join("-"), ".laid")));
    for (const [key, place] of wanted) {
      this.laid.get(key).style.transform = put(place);
      this.laid.get(key).classList.toggle("newest", place === line.tiles[line.tiles.length - 1]);
    }
    const targets = this.drawOffers(offers, line);
    const bounds = boundsOf([{ x: 0, y: 0, angle: 0 }, ...line.tiles, ...targets]);
    const scale = Math.max(0.1, Math.min(LARGEST, width / Math.max(8, bounds.width) / UNIT, height / bounds.height / UNIT));
    this.chain.style.transform = `scale(${scale}) translate(${-bounds.x * UNIT}px, ${-bounds.y * UNIT}px)`;
    const last = wanted.get(fresh[0]);
    if (moving && fresh.length === 1) this.slideIn(this.laid.get(fresh[0]), last, (opener + last.at) % 4);
    const ends = line.ends && say("ends", { left: line.ends[0], right: line.ends[1] });
    this.field.setAttribute("aria-label", ends ? `${ends} ${say("line", { tiles: inOrder(line.tiles).join(", ") })}` : say("no_line"));
    this.ends = ends;
  }

  drawOffers(offers, line) {
    for (const old of this.chain.querySelectorAll(".offer")) old.remove();
    return offers.map(({ play, choose }) => {
      const place = line.ends ? line.next(play) : layOut([play], 9).tiles[0];
      const node = this.chain.appendChild(piece(play, ".laid.offer"));
      node.style.transform = put(place);
      node.onclick = choose;
      return place;
    });
  }

  slideIn(node, place, seat) {
    if (calm.matches) return;
    const [from, to] = [this.plateOf(seat), node].map((each) => each.getBoundingClientRect());
    const [dx, dy] = from.width ? [from.x + from.width / 2 - to.x, from.y + from.height / 2 - to.y] : [0, 1];
    const far = 5 / Math.hypot(dx, dy);
    const start = put({ x: place.x + dx * far, y: place.y + dy * far, angle: place.angle - 25 });
    node.animate([{ transform: `${start} scale(1.25)`, opacity: 0 }, { opacity: 1, offset: 0.35 }, { transform: `${put(place)} scale(1)` }], {
      duration: 320,
      easing: "cubic-bezier(.2, .8, .3, 1)",
    });
  }
}

// A pass stays up until its seat's turn comes round again.
export const hasPassed = (seat, opener, plays) => plays.slice(-3).some((play, at, recent) => play === "pass" && (opener + plays.length - recent.length + at) % 4 === seat);
