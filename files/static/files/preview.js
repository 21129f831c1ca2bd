// A column's new meaning takes effect at once, as a line's does.
document.addEventListener("change", ({ target }) => {
  if (target.name.startsWith("column-")) target.form.elements.apply[0].click();
});
