// Orders the ranking's rows by pointer or keys. The server reads only the place typed in each row.

const EDGE = 60;

export function makeDraggable(list) {
  list.closest("fieldset").classList.add("draggable");
  const rows = () => [...list.children];
  const isTicked = (row) => row.querySelector("[type=checkbox]").checked;

  // The neighbours move and the row stays, since moving an element takes the focus and the pointer from it.
  function step(row, by) {
    const neighbour = by < 0 ? row.previousElementSibling : row.nextElementSibling;
    if (!neighbour) return false;
    if (by < 0) row.after(neighbour);
    else row.before(neighbour);
    rows().forEach((each, index) => { each.querySelector(".place").value = index + 1; });
    return true;
  }

  function announce(row) {
    const place = rows().indexOf(row) + 1;
    document.getElementById("ranking-news").textContent =
      list.dataset.moved.replace("{criterion}", row.dataset.label).replace("{place}", place);
  }

  function move(row, by) {
    if (!step(row, by)) return;
    row.scrollIntoView({ block: "nearest" });
    announce(row);
  }

  list.addEventListener("click", ({ target }) => {
    if (target.dataset.step) move(target.closest("li"), Number(target.dataset.step));
  });

  list.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    move(event.target.closest("li"), by);
  });

  // A criterion that is ticked joins those that count, as the last of them.
  list.addEventListener("change", ({ target }) => {
    const row = target.closest("li");
    if (!isTicked(row)) return;
    while (row.previousElementSibling && !isTicked(row.previousElementSibling)) move(row, -1);
  });

  list.addEventListener("pointerdown", ({ target: grip, pointerId }) => {
    if (!grip.matches(".grip")) return;
    const row = grip.closest("li");
    const middle = (each) => { const box = each.getBoundingClientRect(); return box.top + box.height / 2; };
    const dropped = new AbortController();
    grip.setPointerCapture(pointerId);
    row.classList.add("dragged");
    grip.addEventListener("pointermove", ({ clientY }) => {
      while (row.previousElementSibling && clientY < middle(row.previousElementSibling)) step(row, -1);
      while (row.nextElementSibling && clientY > middle(row.nextElementSibling)) step(row, 1);
      if (clientY < EDGE || clientY > innerHeight - EDGE) scrollBy(0, clientY < EDGE ? -20 : 20);
    }, { signal: dropped.signal });
    grip.addEventListener("lostpointercapture", () => {
      dropped.abort();
      row.classList.remove("dragged");
      announce(row);
    }, { once: true });
  });
}
