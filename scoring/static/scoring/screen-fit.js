// Fits a slide to the screen by measuring it: rows are dealt into pages, and what cannot be dealt is set smaller.

const SMALLEST = 0.2;
const LONG_NAME = 36;
const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

export function shrink(box) {
  let size = 1;
  box.style.setProperty("--fit", size);
  while (size > SMALLEST && spills(box)) box.style.setProperty("--fit", (size *= 0.92));
}

// A column is as wide as its figures, and a word such as "Enfrentamiento" is wider.
function narrow(heading) {
  const size = heading.clientWidth / heading.scrollWidth;
  if (size < 1) heading.style.setProperty("--heading-fit", size * 0.97);
}

// At full size, names of three or four lines would leave a page only three matches.
function hasLongNames(table) {
  const names = [...table.querySelectorAll("tbody th")];
  return names.filter((name) => name.textContent.length > LONG_NAME).length > names.length / 2;
}

function deal(table, room) {
  const lots = [[]];
  let used = 0;
  for (const row of table.tBodies[0].rows) {
    const { height } = row.getBoundingClientRect();
    if (used && used + height > room) {
      lots.push([]);
      used = 0;
    }
    lots[lots.length - 1].push(row);
    used += height;
  }
  return lots;
}

// Shows one page of `slide` on `stage`, the last if there are too few, and returns how many it has.
export function showPage(stage, slide, page) {
  const copy = slide.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("[id]")]) element.removeAttribute("id");
  copy.dataset.slide = slide.id;
  stage.replaceChildren(copy);
  const body = copy.querySelector(".body");
  const table = body.querySelector("table");
  let pages = 1;
  if (table) {
    table.classList.toggle("long-names", hasLongNames(table));
    table.querySelectorAll("thead span").forEach(narrow);
    const columns = getComputedStyle(body).gridTemplateColumns.split(" ").length;
    const lots = deal(table, body.getBoundingClientRect().bottom - table.tBodies[0].getBoundingClientRect().top - 1);
    pages = Math.ceil(lots.length / columns);
    table.tBodies[0].replaceChildren();
    const first = Math.min(page, pages - 1) * columns;
    const tables = lots.slice(first, first + columns).map((rows) => {
      const part = table.cloneNode(true);
      part.tBodies[0].append(...rows);
      return part;
    });
    body.replaceChildren(...tables);
  }
  shrink(body);
  return pages;
}
