// Shows the Print button, which is of no use without a script, and holds it back while the preview is out of date.

const button = document.querySelector("[data-print]");
const choices = document.getElementById("choices");
const chosen = () => new URLSearchParams(new FormData(choices)).toString();

// For the foot of each page of a list, since its second page may hang on a wall alone.
const title = document.querySelector(".off-paper h2").textContent.trim();
document.documentElement.style.setProperty("--running-title", JSON.stringify(title));

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

if (button && choices) {
  const shown = chosen();
  choices.addEventListener("input", () => {
    button.disabled = chosen() !== shown;
    choices.querySelector("button").classList.toggle("primary", button.disabled);
  });
}
