// Adds sorting and filters to the tables, which are whole without it. Names are only ever handled as text.
"use strict";

const MIN_ROWS_TO_FILTER = 8;
const collator = new Intl.Collator("en", { numeric: true });

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// An empty cell comes last either way.
function compareCells(one, other, direction) {
  if (!one.textContent || !other.textContent) return !one.textContent - !other.textContent;
  if (one.dataset.value) return direction * (one.dataset.value - other.dataset.value);
  return direction * collator.compare(one.textContent, other.textContent);
}

function sortBy(table, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  const rows = [...table.tBodies[0].rows];
  rows.sort((one, other) => compareCells(one.cells[column], other.cells[column], direction));
  for (const row of rows) table.tBodies[0].append(row);
}

function addSorting(table) {
  for (const heading of table.tHead.rows[0].cells) {
    const onclick = () => sortBy(table, heading);
    heading.replaceChildren(make("button", { type: "button", onclick }, heading.textContent));
  }
}

function passes(row, { input, columns }) {
  const wanted = input.value.trim().toLowerCase();
  return columns.some((column) => row.cells[column].textContent.toLowerCase().includes(wanted));
}

function addFilters(box, table) {
  const rows = [...table.tBodies[0].rows];
  const filters = ["solver", "workload"]
    .map((name) => ({
      input: make("input", { type: "search", name, autocapitalize: "none", spellcheck: false }),
      columns: [...table.querySelectorAll(`th[data-holds="${name}"]`)].map((heading) => heading.cellIndex),
    }))
    .filter(({ columns }) => columns.length > 0);
  if (filters.length === 0) return;
  const count = make("output", { className: "quiet" });

  function apply() {
    for (const row of rows) row.hidden = !filters.every((filter) => passes(row, filter));
    const finding = box.querySelector(".behind:target")?.id.replace("rows", "of");
    const shown = rows.filter((row) => !row.hidden && (!finding || row.classList.contains(finding)));
    count.textContent = `${shown.length} of ${rows.length} rows`;
  }

  // A filter must not hide the rows that a link promises.
  function followLink() {
    if (box.matches(":target") || box.querySelector(":target"))
      for (const { input } of filters) input.value = "";
    apply();
  }

  const labels = filters.map(({ input }) => make("label", {}, `Filter by ${input.name}`, input));
  box.querySelector(".scrolls").before(make("div", { className: "filters", oninput: apply }, ...labels, count));
  addEventListener("hashchange", followLink);
  addEventListener("load", apply);
}

for (const box of document.querySelectorAll(".table")) {
  const table = box.querySelector("table");
  const rows = table.tBodies[0].rows.length;
  if (rows > 1) addSorting(table);
  if (rows >= MIN_ROWS_TO_FILTER) addFilters(box, table);
}
