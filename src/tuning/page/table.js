"use strict";

// A table that sorts when a heading is pressed, and shows many rows a page at a time.
//
// A column has a `label` and `value(row)`, by which it sorts. It may have:
//   format(value)     for a number, which is then set to the right
//   cell(row)         to show something else than the value
//   bar: true         to underline each value in proportion to the largest
//   hint, className   a tooltip for the heading, and a class for the cells
//   key               its name in `order`, if not the label
// `order` is {key, descending}. `onSort(order)` hears of a change, and `empty` stands for no rows.
function dataTable({ columns, rows, order = null, onSort, pageSize = 50, empty = "None." }) {
  if (rows.length === 0) return element("p.note", empty);
  const collator = new Intl.Collator("en", { numeric: true });
  const keyOf = (column) => column.key ?? column.label;
  const isUnknown = (value) => value === null || value === undefined || Number.isNaN(value);
  const largest = columns.map((column) =>
    column.bar ? rows.reduce((most, row) => Math.max(most, column.value(row) || 0), 0) : 0,
  );

  const headings = columns.map(heading);
  const body = element("tbody");
  const position = element("span", { "aria-live": "polite" });
  const previous = element("button", { onclick: () => showPage(page - 1) }, "Previous");
  const next = element("button", { onclick: () => showPage(page + 1) }, "Next");
  let sorted = rows;
  let page = 0;

  function heading(column) {
    const onclick = () => {
      const key = keyOf(column);
      order = { key, descending: order?.key === key ? !order.descending : Boolean(column.format) };
      sort();
      onSort?.(order);
    };
    return element(
      "th",
      { scope: "col", class: column.format && "number", title: column.hint },
      element("button", { onclick }, column.label),
    );
  }

  function cell(row, column, index) {
    const value = column.value(row);
    const shown = column.cell ? column.cell(row) : column.format ? column.format(value) : value;
    const made = element("td", { class: column.className }, shown);
    made.classList.toggle("number", Boolean(column.format));
    if (largest[index] > 0) made.style.setProperty("--share", `${(100 * value) / largest[index]}%`);
    return made;
  }

  // Unknown values come last in either direction.
  function compare(left, right) {
    if (isUnknown(left) || isUnknown(right)) return isUnknown(left) - isUnknown(right);
    const difference = typeof left === "string" ? collator.compare(left, right) : left - right;
    return order.descending ? -difference : difference;
  }

  function sort() {
    const chosen = columns.find((column) => keyOf(column) === order?.key);
    columns.forEach((column, index) => {
      headings[index].ariaSort =
        column !== chosen ? null : order.descending ? "descending" : "ascending";
    });
    if (chosen) {
      const keyed = rows.map((row) => [chosen.value(row), row]);
      sorted = keyed.sort(([left], [right]) => compare(left, right)).map(([, row]) => row);
    }
    showPage(0);
  }

  function showPage(number) {
    page = number;
    const [first, end] = [page * pageSize, Math.min((page + 1) * pageSize, rows.length)];
    Dom.fill(
      body,
      sorted.slice(first, end).map((row) =>
        element(
          "tr",
          columns.map((column, index) => cell(row, column, index)),
        ),
      ),
    );
    const [from, to, all] = [first + 1, end, rows.length].map(Format.count);
    position.textContent = `${from} to ${to} of ${all}`;
    previous.disabled = first === 0;
    next.disabled = end === rows.length;
  }

  sort();
  return element(
    "div.data-table",
    element("div.scrolls", element("table", element("thead", element("tr", headings)), body)),
    rows.length > pageSize && element("div.pager", previous, position, next),
  );
}
