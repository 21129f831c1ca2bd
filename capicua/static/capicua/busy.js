// A button whose answer takes seconds says so, and takes no second press.
for (const button of document.querySelectorAll("[data-busy]")) {
  const label = button.textContent;
  const show = (busy) => {
    button.textContent = busy ? button.dataset.busy : label;
    button.classList.toggle("busy", busy);
    button.disabled = busy;
  };
  button.form.addEventListener("submit", () => show(true));
  // Going back restores the page as it was left.
  addEventListener("pageshow", () => show(false));
}
