// Buttons with data-copy. A phone in a hall is in no secure context, and so has no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = Object.assign(document.createElement("input"), { value: button.dataset.copy, readOnly: true });
  button.after(field);
  field.select();
  // Where copying is refused, the field stays, to be copied by hand.
  if (!document.execCommand("copy")) return;
  field.remove();
  button.focus();
  button.dataset.label = button.dataset.label || button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});
