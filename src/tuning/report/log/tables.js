"use strict";

// The list of tables and indexes, and each one's page: who uses it, and how.
const Tables = (() => {
  const { skewOf, rowsPerHash, primaryIndex, primaryIndexText, badges, description } = TableFacts;
  const isTable = (object) => object.kind === "table" || object.kind === "join index";
  const { isRead } = Log;
  const statementsOf = (uses) => [...new Set(uses.map((use) => use.statement))];
  const usersOf = (uses) => [...new Set(uses.map((use) => use.statement.user))].sort().join(", ");
  const lastOf = (uses) => Figures.highest(uses, (use) => use.statement.start_ms) || null;

  const countLink = (uses, filters) => {
    const count = statementsOf(uses).length;
    return count === 0 ? "0" : Log.finderLink(filters, Format.count(count));
  };

  function overview(options) {
    const usesColumn = (label, isCounted, way) => ({
      label,
      format: Format.count,
      value: (table) => statementsOf(table.uses.filter(isCounted)).length,
      cell: (table) => countLink(table.uses.filter(isCounted), { object: table.name, way }),
    });
    const byWay = (label, way) => usesColumn(label, (use) => use.way === way, way);
    const columns = [
      {
        label: "Table",
        className: "name",
        value: (table) => table.name,
        cell: (table) => [Log.objectLink(table), " ", badges(table)],
      },
      { label: "Primary index", value: primaryIndexText, className: "name" },
      { label: "Rows", format: Format.count, value: (table) => table.rows },
      {
        label: "Size",
        format: Format.bytes,
        bar: true,
        value: (table) => table.perm?.total,
        hint: "Perm space, with its indexes (counted)",
      },
      { label: "Skew", format: Format.percent, value: skewOf, hint: "Of its perm space (derived)" },
      {
        label: "Rows per hash",
        format: Format.number,
        value: rowsPerHash,
        hint: "On average (counted)",
      },
      { label: "Most per hash", format: Format.count, value: (table) => table.hashes?.most_rows },
      byWay("Scans", "scan"),
      byWay("By index", "index"),
      byWay("By join index", "join index"),
      byWay("Writes", "write"),
      { label: "Users", className: "short", value: (table) => usersOf(table.uses) },
    ];
    const holder = element("div");
    const draw = (text) => {
      const isIn = Filters.searchFor(text);
      const rows = Log.objects.filter((object) => isTable(object) && isIn(object.name));
      const sorting = Finder.sorting(Route.current().options, "-Size");
      return Dom.fill(
        holder,
        dataTable({ columns, rows, empty: "There are no such tables.", ...sorting }),
      );
    };
    const oninput = ({ target }) => {
      Route.update({ name: target.value });
      draw(target.value);
    };
    const search = element("input", { type: "search", value: options.name, oninput });
    const further = Log.objects
      .filter((object) => object.perm)
      .flatMap(indexRows)
      .filter((index) => index.number !== 1);
    return [
      Dom.card(
        "Tables",
        "Sizes are as of this report. Uses count the logged statements, and lead to them.",
        element("div.toolbar", element("label.choice", element("span", "Name"), search)),
        draw(options.name ?? ""),
      ),
      Dom.card(
        "Secondary and join indexes",
        "Every change to a table pays for its indexes, whether or not they are read.",
        indexTable(further, true),
      ),
    ];
  }

  function indexTitle({ number, unique, name }) {
    const kind = number === 1 ? "Primary index" : `Index # ${number}`;
    return [kind, name, unique && "(unique)"].filter(Boolean).join(" ");
  }

  // Each has its `uses`, and the `filters` that find them.
  function indexRows(table) {
    if (table.kind === "join index") {
      const uses = table.uses.filter(isRead);
      const filters = { object: table.name, way: "read" };
      return [
        {
          table,
          title: "Join index",
          columns: primaryIndex(table)?.columns,
          bytes: table.perm.total,
          uses,
          filters,
        },
      ];
    }
    return table.indexes.map((index) => ({
      ...index,
      table,
      title: indexTitle(index),
      uses: table.uses.filter((use) => use.index === index.number),
      filters: { object: table.name, way: index.number },
    }));
  }

  function indexTable(rows, namesTable) {
    const columns = [
      { label: "Index", value: (index) => index.title },
      { label: "Columns", value: (index) => index.columns, className: "code" },
      { label: "Size", format: Format.bytes, value: (index) => index.bytes },
      {
        label: "Read by",
        format: Format.count,
        value: (index) => statementsOf(index.uses).length,
        cell: (index) => countLink(index.uses, index.filters),
      },
      { label: "Users", value: (index) => usersOf(index.uses) },
      { label: "Last read", format: Format.time, value: (index) => lastOf(index.uses) },
    ];
    const table = {
      label: "Table",
      value: (index) => index.table.name,
      cell: (index) => Log.objectLink(index.table),
    };
    return dataTable({ rows, columns: namesTable ? [table, ...columns] : columns });
  }

  // A row for each group of its uses. `filtersFor` gives the finder's filters for a group's key.
  function usesTable(object, heading, keyOf, filtersFor) {
    const column = (label, isCounted) => ({
      label,
      format: Format.count,
      value: ([, uses]) => statementsOf(uses.filter(isCounted)).length,
    });
    const link = ([key]) => Log.finderLink({ object: object.name, ...filtersFor(key) }, key);
    return dataTable({
      rows: [...groupBy(object.uses, (use) => keyOf(use.statement))],
      empty: "No logged statement uses it.",
      pageSize: 10,
      columns: [
        { label: heading, value: ([key]) => key, cell: link },
        column("Statements", () => true),
        column("Reads", isRead),
        column("Writes", (use) => use.way === "write"),
        { label: "Last use", format: Format.time, value: ([, uses]) => lastOf(uses) },
      ],
    });
  }

  function usesCards(object) {
    const dayOf = (statement) => Format.time(statement.start_ms).slice(0, 10);
    const wholeDay = (day) => ({ from: `${day}T00:00:00`, to: `${day}T23:59:59` });
    const byUser = usesTable(
      object,
      "User",
      ({ user }) => user,
      (user) => ({ user }),
    );
    return element(
      "div.columns",
      Dom.card("Who uses it", null, byUser),
      Dom.card("Day by day", null, usesTable(object, "Day", dayOf, wholeDay)),
    );
  }

  function page({ name }) {
    const object = Log.objects.find((each) => each.name === name);
    if (!object) return Dom.card("There is no such table in this report", name);
    const filters = { object: object.name };
    return [
      element("h1", object.name, " ", badges(object)),
      Dom.card(`The ${object.kind}`, null, description(object)),
      usesCards(object),
      object.perm && Dom.card("Its indexes", null, indexTable(indexRows(object), false)),
      object.uses.length > 0 &&
        Dom.card(
          "The statements that use it",
          null,
          element(
            "p",
            Log.finderLink(filters, "In the query finder"),
            " · ",
            element(
              "a",
              { href: Route.address("recurring", filters) },
              "Grouped, without literals",
            ),
          ),
          dataTable({
            columns: Columns.named([
              "id",
              "user",
              "amp_cpu_s",
              "impact_s",
              "io_count",
              "spool_bytes",
              "sql",
            ]),
            rows: statementsOf(object.uses),
            order: { key: "impact_s", descending: true },
            pageSize: 10,
          }),
        ),
    ];
  }

  return { overview, page };
})();
