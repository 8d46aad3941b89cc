"use strict";

// The report's pages, and the bar that leads to them.
const FILTERED_PAGES = ["queries", "recurring", "efficiency"];

// The filters go along from one page of statements to another.
function showNavigation() {
  const { page, options } = Route.current();
  const current = { "": "queries", query: "queries", table: "tables" }[page] ?? page;
  const filters = FILTERED_PAGES.includes(page || "queries") ? Filters.among(options) : {};
  const link = (name, text) =>
    element(
      "a",
      {
        href: Route.address(name, FILTERED_PAGES.includes(name) ? filters : {}),
        "aria-current": name === current && "page",
      },
      text,
    );
  Dom.fill(
    document.getElementById("navigation"),
    link("queries", "Queries"),
    link("recurring", "Recurring"),
    link("efficiency", "Efficiency"),
    link("tables", "Tables"),
    link("findings", `Findings (${Log.findings.length})`),
    link("figures", "Figures"),
  );
}

function figuresPage() {
  const text = (label, key) => ({ label, value: (figure) => figure[key] });
  return [
    Dom.card(
      "What the figures mean",
      null,
      Dom.facts([
        [
          "Measured",
          "By a clock. It varies from run to run, and carries over to Teradata as a ratio, roughly.",
        ],
        [
          "Counted",
          "From the rows really read and written, at their sizes in a row store. It repeats.",
        ],
        ["Derived", "By a formula over the other two."],
      ]),
      dataTable({
        rows: Columns.figures,
        columns: [text("Figure", "label"), text("Kind", "kind"), text("Meaning", "meaning")],
      }),
    ),
    element(
      "p.note",
      `Written ${Format.time(Log.written_ms)}. Times are UTC, unless a session set a time zone.`,
    ),
  ];
}

const logIsLoaded = Log.load();

Route.start(async ({ page, argument, options }) => {
  await logIsLoaded;
  showNavigation();
  switch (page) {
    case "recurring":
      return Finder.page(Finder.recurring);
    case "efficiency":
      return Finder.page(Efficiency.view);
    case "query":
      return queryPage(argument, options);
    case "tables":
      return Tables.overview(options);
    case "table":
      return Tables.page(options);
    case "findings":
      return Findings.page();
    case "figures":
      return figuresPage();
    default:
      return Finder.page(Finder.list);
  }
});
