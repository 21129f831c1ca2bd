// The phone remembers whose it is, marks that team and player on every page, and searches names as they are typed.

const key = `capicua.me.${document.querySelector("[data-tournament]").dataset.tournament}`;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tab = one("[data-my-tab]");
const stranger = { label: tab.textContent, href: tab.href };
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss" };

// Some browsers refuse storage; the pages then work as they do for a stranger.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(key)) || {};
  } catch {
    return {};
  }
}

function remember(me) {
  try {
    localStorage.setItem(key, JSON.stringify(me));
  } catch {}
  mark();
}

function mark() {
  const me = recall();
  const has = (ids, id) => Boolean(id) && ids.split(" ").includes(id);
  for (const each of all("[data-teams]")) each.classList.toggle("mine", has(each.dataset.teams, me.team));
  for (const each of all("[data-players]")) each.classList.toggle("mine", has(each.dataset.players, me.player));
  for (const each of all("[data-for-strangers]")) each.hidden = Boolean(me.team);
  tab.textContent = me.team ? tab.dataset.myTab : stranger.label;
  tab.href = me.team ? new URL(`../teams/${me.team}/`, stranger.href) : stranger.href;
  const page = one("#remember");
  if (!page) return;
  const isMine = page.dataset.team === me.team;
  page.hidden = false;
  one("#remember-me").hidden = isMine;
  one("#forget-me").hidden = !isMine;
  if (isMine) tab.setAttribute("aria-current", "page");
}

// The same as `without_accents` on the server.
function plain(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return [...letters].map((letter) => PLAIN_LETTERS[letter] || letter).join("");
}

function search() {
  if (!one("#names")) return;
  const words = plain(one("#sought").value).split(/\s+/).filter(Boolean);
  const names = all("#names li");
  for (const name of names) {
    name.hidden = words.length ? !words.every((word) => name.dataset.name.includes(word)) : Boolean(name.dataset.player);
  }
  one("#names").hidden = names.every((name) => name.hidden);
  one("#nobody").hidden = !one("#names").hidden;
}

document.addEventListener("click", ({ target }) => {
  const name = target.closest("#names li");
  if (name) remember({ team: name.dataset.team, player: name.dataset.player });
  else if (target.closest("#remember-me")) remember({ team: one("#remember").dataset.team });
  else if (target.closest("#forget-me")) remember({});
});
document.addEventListener("input", search);
for (const [source, event] of [[document, "live:patch"], [window, "pageshow"]]) {
  source.addEventListener(event, () => {
    mark();
    search();
  });
}
mark();
search();
// The team may have been removed since it was remembered.
if (recall().team && one("[data-every-team]") && !one("tr.mine")) remember({});

const view = one(".views [aria-current]");
if (view) view.parentNode.scrollLeft = view.offsetLeft - (view.parentNode.clientWidth - view.offsetWidth) / 2;
