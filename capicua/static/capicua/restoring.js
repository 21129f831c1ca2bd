// Goes on to the outcome of a restore as soon as the restarted server has it.
const outcome = document.getElementById("outcome");

async function look() {
  const answer = await fetch(outcome.href, { method: "HEAD" }).catch(() => null);
  if (answer && answer.ok) location.replace(outcome.href);
  else setTimeout(look, 1000);
}

if (outcome) look();
