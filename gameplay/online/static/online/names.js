import { h } from "../gameplay/draw.js";

// Long names often begin alike ("Club Social y Deportivo…"). Where room is short, the words that they share give way first.
export function fitted(name, others) {
  const words = name.split(" ");
  const shared = (other) => other.split(" ").concat(null).findIndex((word, at) => word !== words[at]);
  const parting = Math.min(words.length - 1, Math.max(0, ...others.filter((other) => other !== name).map(shared)));
  const start = words.slice(0, parting).map((word) => `${word} `).join("");
  return h("span.fitted", { title: name }, start && h("span.shared", start), h("span", name.slice(start.length)));
}
