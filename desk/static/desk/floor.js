// Counts the floor's clocks down, by the server's time, and puts the number of alerts into the tab's title.

const ahead = Date.parse(document.querySelector("[data-now]").dataset.now) - Date.now();
const title = document.title;

function tick() {
  for (const clock of document.querySelectorAll("[data-ends-at]")) {
    const seconds = Math.ceil((Date.parse(clock.dataset.endsAt) - Date.now() - ahead) / 1000);
    const reading = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = seconds > 0 ? reading : clock.dataset.over;
    clock.classList.toggle("over", seconds <= 0);
  }
  const alerts = document.querySelectorAll("#alerts .alert").length;
  document.title = alerts ? `(${alerts}) ${title}` : title;
}

tick();
setInterval(tick, 500);
document.addEventListener("live:patch", tick);
