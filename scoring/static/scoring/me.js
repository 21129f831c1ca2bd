// The phone remembers whose it is, and marks that team and player on every page.

const key = `capicua.me.${document.querySelector("[data-tournament]").dataset.tournament}`;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tab = one("[data-my-tab]");
const stranger = { label: tab.textContent, href: tab.href };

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

document.addEventListener("click", ({ target }) => {
  const name = target.closest("#names li");
  if (name) remember({ team: name.dataset.team, player: name.dataset.player });
  else if (target.closest("#remember-me")) remember({ team: one("#remember").dataset.team });
  else if (target.closest("#forget-me")) remember({});
});
document.addEventListener("live:patch", mark);
window.addEventListener("pageshow", mark);
mark();
// The team may have been removed since it was remembered.
if (recall().team && one("[data-every-team]") && !one("tr.mine")) remember({});

const view = one(".views [aria-current]");
if (view) view.parentNode.scrollLeft = view.offsetLeft - (view.parentNode.clientWidth - view.offsetWidth) / 2;
