// The tournament form works without this. It says what empty fields mean, and lets the ranking be dragged.
import { makeDraggable } from "./settings-ranking.js";

const KEPT_NAME = "capicua.new-tournament-name";

function explainEmptyFields(form, meanings) {
  for (const [leader, byValue] of Object.entries(meanings)) {
    for (const [name, meaning] of Object.entries(byValue[form.elements[leader].value] ?? {})) {
      const field = form.elements[name];
      if (field.options) field.options[0].text = meaning;
      else field.placeholder = meaning;
    }
  }
  for (const preset of form.querySelectorAll("[data-preset]")) {
    preset.hidden = preset.dataset.preset !== form.elements.rules.value;
  }
}

// A form that was opened for teams asks how many pairs they have.
function hidePairsOfIndividuals({ partners, pairs_per_team: pairs }) {
  if (pairs) pairs.closest(".field").hidden = partners.value !== "fixed" && !pairs.hasAttribute("aria-invalid");
}

// Another starting point is another page, which would lose the name.
function keepName(field) {
  if (!field.value) field.value = sessionStorage.getItem(KEPT_NAME) ?? "";
  sessionStorage.removeItem(KEPT_NAME);
  for (const link of document.querySelectorAll("[data-keeps-name]")) {
    link.addEventListener("click", () => sessionStorage.setItem(KEPT_NAME, field.value));
  }
}

// A server's own zone is often UTC, and the director's browser knows better.
function proposeZone(field) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ("proposed" in field.dataset && [...field.options].some(({ value }) => value === timeZone)) field.value = timeZone;
}

const told = document.getElementById("meanings-of-empty");
if (told) {
  const form = told.closest("form");
  const meanings = JSON.parse(told.textContent);
  explainEmptyFields(form, meanings);
  form.addEventListener("change", () => explainEmptyFields(form, meanings));
  hidePairsOfIndividuals(form.elements);
  form.elements.partners.addEventListener("change", () => hidePairsOfIndividuals(form.elements));
  makeDraggable(form.querySelector(".ranking"));
  // One system's number of rounds means nothing in another, and would cut a round robin short.
  form.elements.system.addEventListener("change", () => (form.elements.rounds.value = ""));
  proposeZone(form.elements.time_zone);
  keepName(form.elements.name);
}
