// Keeps the line that says how a mirror stands up to date. That changes with no change to the tournament.
import { timeout } from "../live/timeout.js";

const line = document.getElementById("mirror-state");

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(line.dataset.url, { signal: timeout(10000) });
  if (!answer.ok) return;
  const { summary, warning } = await answer.json();
  if (line.textContent !== summary) line.textContent = summary;
  line.className = warning ? "notice warning" : line.dataset.usual;
}

// With no connection the line stays as it is, and it names its own time.
const askQuietly = () => ask().catch(() => {});
setInterval(askQuietly, line.dataset.seconds * 1000);
document.addEventListener("visibilitychange", askQuietly);
