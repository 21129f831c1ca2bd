// Searches names as they are typed. It is no module, since a browser loads none into a page opened from a disk.

const one = (selector) => document.querySelector(selector);
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss" };

// The same as `without_accents` on the server.
function plain(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return [...letters].map((letter) => PLAIN_LETTERS[letter] || letter).join("");
}

function search() {
  if (!one("#names")) return;
  const words = plain(one("#sought").value).split(/\s+/).filter(Boolean);
  const names = [...document.querySelectorAll("#names li")];
  for (const name of names) {
    name.hidden = words.length ? !words.every((word) => name.dataset.name.includes(word)) : Boolean(name.dataset.player);
  }
  one("#names").hidden = names.every((name) => name.hidden);
  one("#nobody").hidden = !one("#names").hidden;
}

// A static site has no server to put the name from the address into the field.
if (!one("#sought").value) one("#sought").value = new URLSearchParams(location.search).get("q") || "";
document.addEventListener("input", search);
document.addEventListener("live:patch", search);
window.addEventListener("pageshow", search);
search();
