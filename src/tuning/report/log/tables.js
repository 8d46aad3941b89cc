"use strict";

// The tables: their size and skew, and who uses them. All but the uses are as of the report.
const Tables = (() => {
  // From here on, a SET table's duplicate check and a join on the index compare too many pairs.
  const MANY_ROWS_PER_HASH = 100;
  // Statistics this far from the table's rows are worth collecting again.
  const STALE_SHARE = 0.1;

  const isTable = (object) => object.kind === "table" || object.kind === "join index";
  const { isRead } = Log;
  const statementsOf = (uses) => [...new Set(uses.map((use) => use.statement))];
  const usersOf = (uses) => [...new Set(uses.map((use) => use.statement.user))].sort().join(", ");
  const lastOf = (uses) => Figures.highest(uses, (use) => use.statement.start_ms) || null;
  const skewOf = (table) => table.perm && Figures.skewOf(table.perm, Log.amp_count);
  const rowsPerHash = (table) => table.hashes && table.rows / table.hashes.values;
  const isStale = (table, { rows }) => Math.abs(table.rows - rows) > STALE_SHARE * rows;
  const primaryIndex = (table) => table.indexes?.find((index) => index.number === 1);

  function primaryIndexText(table) {
    const index = primaryIndex(table);
    if (!index) return table.perm ? "none" : null;
    return `${index.unique ? "unique " : ""}(${index.columns})${table.partitioned ? ", partitioned" : ""}`;
  }

  // A table with few rows for each AMP is uneven by chance, and at no cost.
  const skewTone = (table) => (table.rows >= 100 * Log.amp_count ||
    table.hashes?.most_rows >= 1000 ? Figures.skewTone(skewOf(table), Log.amp_count) : null);

  function badges(object) {
    if (!object.definition) return [Dom.badge("gone", "warn")];
    if (!object.perm) return [];
    const isCrowded = object.hashes?.most_rows > MANY_ROWS_PER_HASH;
    return [
      object.kind === "join index" && Dom.badge("join index"),
      skewTone(object) && Dom.badge("skewed", skewTone(object)),
      isCrowded && !object.multiset && Dom.badge("SET, many rows per hash", "bad"),
      object.statistics.some((statistic) => isStale(object, statistic)) && Dom.badge("stale statistics", "warn"),
      !object.uses.some(isRead) && Log.is_whole && Dom.badge("never read"),
    ].filter(Boolean).map((badge) => [" ", badge]);
  }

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
      { label: "Size", format: Format.bytes, bar: true, value: (table) => table.perm?.total,
        hint: "Perm space, with its indexes (counted)" },
      { label: "Skew", format: Format.percent, value: skewOf, hint: "Of its perm space (derived)" },
      { label: "Rows per hash", format: Format.number, value: rowsPerHash, hint: "On average (counted)" },
      { label: "Most per hash", format: Format.count, value: (table) => table.hashes?.most_rows },
      byWay("Scans", "scan"), byWay("By index", "index"), byWay("By join index", "join index"),
      byWay("Writes", "write"),
      { label: "Users", className: "short", value: (table) => usersOf(table.uses) },
    ];
    const holder = element("div");
    const draw = (text) => {
      const isIn = Filters.searchFor(text);
      const rows = Log.objects.filter((object) => isTable(object) && isIn(object.name));
      const sorting = Finder.sorting(Route.current().options, "-Size");
      return Dom.fill(holder, dataTable({ columns, rows, empty: "There are no such tables.", ...sorting }));
    };
    const oninput = ({ target }) => {
      Route.update({ name: target.value });
      draw(target.value);
    };
    const search = element("input", { type: "search", value: options.name, oninput });
    const further = Log.objects.filter((object) => object.perm).flatMap(indexRows)
      .filter((index) => index.number !== 1);
    return [
      Dom.card("Tables", "Sizes are as of this report. Uses count the logged statements, and lead to them.",
        element("div.toolbar", element("label.choice", element("span", "Name"), search)), draw(options.name ?? "")),
      Dom.card("Secondary and join indexes", "Every change to a table pays for its indexes, whether or not they are read.",
        indexTable(further, true)),
    ];
  }

  // Each has its `uses`, and the `filters` that find them.
  function indexRows(table) {
    if (table.kind === "join index") {
      const uses = table.uses.filter(isRead);
      const filters = { object: table.name, way: "read" };
      return [{ table, title: "Join index", columns: primaryIndex(table)?.columns, bytes: table.perm.total, uses, filters }];
    }
    return table.indexes.map((index) => ({
      ...index,
      table,
      title: `${index.unique ? "Unique " : ""}${index.number === 1 ? "primary index" : `index # ${index.number}`}`
        .replace(/^./, (letter) => letter.toUpperCase()) + (index.name && ` ${index.name}`),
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
    const table = { label: "Table", value: (index) => index.table.name, cell: (index) => Log.objectLink(index.table) };
    return dataTable({ rows, columns: namesTable ? [table, ...columns] : columns });
  }

  function statisticsTable(table) {
    const count = (label, key) => ({ label, format: Format.count, value: (statistic) => statistic[key] });
    const subject = (statistic) => statistic.on.join(", ") || "(summary)";
    return dataTable({
      rows: table.statistics,
      empty: "None have been collected.",
      columns: [
        {
          label: "On",
          value: subject,
          cell: (statistic) => [subject(statistic), " ", isStale(table, statistic) && Dom.badge("stale", "warn")],
        },
        count("Rows then", "rows"), count("Values", "values"), count("NULLs", "nulls"),
        count("Most of a value", "mode_rows"),
        { label: "Collected", format: Format.time, value: (statistic) => statistic.collected_ms },
      ],
    });
  }

  function permChart({ perm, group_size: size, name }) {
    const labels = perm.cells.map((_, group) => group * size);
    const callbacks = {
      title: ([{ label }]) => HeatMap.ampsText(Number(label), Math.min(Number(label) + size, Log.amp_count)),
      label: ({ raw }) => Format.bytes(raw),
    };
    return Charts.chart({
      type: "bar",
      data: { labels, datasets: [{ data: perm.cells, categoryPercentage: 1, barPercentage: 0.85 }] },
      options: {
        interaction: { mode: "index", intersect: false },
        plugins: { legend: { display: false }, tooltip: { callbacks } },
        scales: {
          x: {
            title: { display: true, text: size === 1 ? "AMP" : `AMP (a bar is the fullest of ${size})` },
            grid: { display: false },
            ticks: { maxTicksLimit: 9, maxRotation: 0 },
          },
          y: Charts.axis("", Format.bytes),
        },
      },
    }, { label: `The space of ${name} on each AMP`, height: 170 });
  }

  function sizeFacts(table) {
    const { perm, hashes } = table;
    return Dom.facts([
      ["Rows", Format.count(table.rows)],
      ["Size", Format.bytes(perm.total)],
      ["Skew", perm.total > 0 && Format.percent(skewOf(table))],
      ["Fullest AMP", perm.total > 0 && `${Format.bytes(perm.most)} on AMP ${perm.amp}`],
      ["Rows per hash value", hashes && `${Format.number(rowsPerHash(table))}, at most ${Format.count(hashes.most_rows)}`],
    ]);
  }

  // Its definition beside its size and statistics.
  function description(object) {
    if (!object.definition) {
      return element("p.note", "It no longer exists: it was dropped or renamed, or was volatile.");
    }
    const definition = Sql.asWritten(object.definition.trimEnd());
    if (!object.perm) return definition;
    return element("div.columns", definition, element("div",
      sizeFacts(object), object.perm.total > 0 && permChart(object),
      element("h3", "Statistics"), statisticsTable(object)));
  }

  function usersTable(object) {
    const column = (label, isCounted) =>
      ({ label, format: Format.count, value: ([, uses]) => statementsOf(uses.filter(isCounted)).length });
    const link = ([user]) => Log.finderLink({ object: object.name, user }, user);
    return dataTable({
      rows: [...groupBy(object.uses, (use) => use.statement.user)],
      empty: "No logged statement uses it.",
      order: { key: "Statements", descending: true },
      columns: [
        { label: "User", value: ([user]) => user, cell: link },
        column("Statements", () => true), column("Reads", isRead), column("Writes", (use) => use.way === "write"),
        { label: "Last use", format: Format.time, value: ([, uses]) => lastOf(uses) },
      ],
    });
  }

  function page({ name }) {
    const object = Log.objects.find((each) => each.name === name);
    if (!object) return Dom.card("There is no such table in this report", name);
    const filters = { object: object.name };
    return [
      element("h1", object.name, " ", badges(object)),
      Dom.card(`The ${object.kind}`, null, description(object)),
      element("div.columns",
        Dom.card("Who uses it", null, usersTable(object)),
        object.perm && Dom.card("Its indexes", null, indexTable(indexRows(object), false))),
      object.uses.length > 0 && Dom.card("The statements that use it", null,
        element("p", Log.finderLink(filters, "In the query finder"), " · ",
          element("a", { href: Route.address("recurring", filters) }, "Grouped, without literals")),
        dataTable({
          columns: Columns.named(["id", "user", "amp_cpu_s", "impact_s", "io_count", "spool_bytes", "sql"]),
          rows: statementsOf(object.uses),
          order: { key: "impact_s", descending: true },
          pageSize: 10,
        })),
    ];
  }

  return { overview, page, description, badges };
})();
