// While a click waits for long work, shows how far the server has got. The page stays until the answer comes.
import { timeout } from "../live/timeout.js";

const FIRST_LOOK_MS = 1000;
const LOOK_EVERY_MS = 500;
// A form may be uploading for minutes before its work begins.
const LOOKS_IN_VAIN = { get: 4, post: 1200 };

const box = document.getElementById("progress");
let timer;

function show(progress) {
  box.hidden = !progress;
  if (!progress) return;
  const [step, bar] = box.children;
  if (step.textContent !== progress.step) step.textContent = progress.step;
  if (progress.total) bar.value = progress.done / progress.total;
  else bar.removeAttribute("value");
}

function follow(address, method) {
  const { origin, pathname } = new URL(address, location.href);
  if (origin !== location.origin) return;
  let looksLeft = LOOKS_IN_VAIN[method];
  async function look() {
    const own = timer;
    const asked = fetch(`${box.dataset.url}?path=${pathname}`, { signal: timeout(5000) });
    const { progress } = await asked.then((answer) => answer.json()).catch(() => ({}));
    if (own !== timer) return;
    show(progress);
    looksLeft = progress ? 2 : looksLeft - 1;
    if (looksLeft > 0) timer = setTimeout(look, LOOK_EVERY_MS);
  }
  stop();
  timer = setTimeout(look, FIRST_LOOK_MS);
}

function stop() {
  clearTimeout(timer);
  timer = undefined;
  show(null);
}

addEventListener("submit", ({ defaultPrevented, target, submitter }) => {
  // A field may hide the form's property of the same name.
  const address = (submitter && submitter.getAttribute("formaction")) || target.getAttribute("action") || "";
  if (!defaultPrevented) follow(address, target.getAttribute("method") === "post" ? "post" : "get");
});
addEventListener("click", ({ defaultPrevented, target }) => {
  const link = target.closest("a[href]");
  if (link && !link.hash && !defaultPrevented) follow(link.getAttribute("href"), "get");
});
// Going back restores the page as it was left.
addEventListener("pageshow", stop);
