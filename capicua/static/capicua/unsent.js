// A form that cannot reach the server stays on its page, since the browser's error page loses what was typed.
// The server is tried while the form is filled in, so that sending never waits.
import { timeout } from "../live/timeout.js";

const TRY_EVERY_MS = 2000;
const PATIENCE_MS = 8000;

const notice = document.getElementById("unsent");
let cutOff = false;
let triedAt = -Infinity;
let retry;

const isPosted = (form) => form && form.getAttribute("method") === "post";

async function tryServer() {
  triedAt = performance.now();
  const asked = fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: timeout(PATIENCE_MS) });
  cutOff = await asked.then(() => false, () => true);
  clearTimeout(retry);
  if (cutOff) retry = setTimeout(tryServer, TRY_EVERY_MS);
}

addEventListener("input", ({ target, timeStamp }) => {
  if (isPosted(target.form) && timeStamp - triedAt > TRY_EVERY_MS) tryServer();
});
// A laptop with no network still reaches its own server, so this is only a reason to try.
addEventListener("offline", tryServer);
// Leaving a page breaks off its try, and going back restores it as it was left.
for (const name of ["online", "pageshow"]) addEventListener(name, () => (cutOff = false));

// It comes before the other listeners, which take the form to be on its way.
addEventListener(
  "submit",
  (event) => {
    if (!isPosted(event.target)) return;
    notice.hidden = !cutOff;
    if (!cutOff) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
