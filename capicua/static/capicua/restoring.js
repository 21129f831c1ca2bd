// Goes on to the outcome of a restore as soon as the restarted server has it.
const outcome = document.getElementById("outcome");

async function look() {
  const answer = await fetch(outcome.href, { method: "HEAD" }).catch(() => null);
  if (answer && answer.ok) location.replace(outcome.href);
  else setTimeout(look, 1000);
}

if (outcome) {
  // The link is for a browser with no scripts. Followed too early, it would lead to the browser's own error page.
  outcome.addEventListener("click", (event) => event.preventDefault());
  look();
}
