export const setup = JSON.parse(document.getElementById("setup").textContent);
export const say = (name, values) => setup.texts[name].replace(/%\((\w+)\)s/g, (all, key) => values[key]);
export const part = (id) => document.getElementById(id);

export function playInWords(name, play, timedOut) {
  return say(play === "pass" ? "passes" : timedOut ? "timed_out" : "plays", { name, tile: play });
}
