"use strict";

// The columns of the query finder.
const Columns = (() => {
  const figure = (key, label, unit, kind, meaning) => ({
    key,
    label,
    unit,
    kind,
    meaning,
    format: Format[unit],
    value: (statement) => statement[key],
  });

  // Each can be shown, sorted by, and given a least value.
  const figures = [
    figure(
      "elapsed_s",
      "Duration",
      "seconds",
      "measured",
      "Wall time, from its text to its last row",
    ),
    figure("amp_cpu_s", "CPU", "seconds", "measured", "The CPU time of all AMPs together"),
    figure("impact_s", "Impact CPU", "seconds", "derived", "The busiest AMP's CPU × the AMPs"),
    figure("skew", "CPU skew", "percent", "derived", "100 − 100 × average ÷ most, over all AMPs"),
    figure("loss_s", "CPU loss", "seconds", "derived", "Impact CPU − CPU: what skew wastes"),
    figure(
      "critical_path_s",
      "Critical path",
      "seconds",
      "derived",
      "The sum over steps of the busiest AMP's CPU: the wall time with a core for each AMP",
    ),
    figure(
      "io_count",
      "I/O",
      "count",
      "counted",
      "Blocks of 32 KB, as a row store would read them",
    ),
    figure("io_impact", "Impact I/O", "count", "derived", "The busiest AMP's I/O × the AMPs"),
    figure(
      "io_skew",
      "I/O skew",
      "percent",
      "derived",
      "100 − 100 × average ÷ most, over all AMPs",
    ),
    figure("io_loss", "I/O loss", "count", "derived", "Impact I/O − I/O: what skew wastes"),
    figure("spool_bytes", "Spool", "bytes", "counted", "The peak of all AMPs' spools together"),
    figure(
      "pji",
      "PJI",
      "number",
      "derived",
      "CPU milliseconds ÷ I/O, also called LHR. Above 0.1 here, look for a product join",
    ),
    figure(
      "uii",
      "UII",
      "number",
      "derived",
      "I/O ÷ CPU milliseconds, also called RHL. High when many blocks are read for little work",
    ),
    figure("rows", "Rows", "count", "counted", "Rows returned or changed"),
    figure("redistributed_rows", "Redistributed", "count", "counted", "Rows sent on by their hash"),
    figure(
      "duplicated_rows",
      "Duplicated",
      "count",
      "counted",
      "Rows copied to all AMPs × the AMPs",
    ),
    figure("active_amps", "AMPs", "count", "counted", "AMPs that had a part in it"),
    figure(
      "parser_s",
      "Parser",
      "seconds",
      "measured",
      "Wall time outside the steps and the commit",
    ),
  ];
  for (const column of figures) {
    column.hint = `${column.meaning} (${column.kind})`;
    column.bar = column.unit !== "percent";
    if (column.bar) continue;
    column.cell = (statement) =>
      element(
        "span",
        { class: Figures.toneOf(statement, column.key) },
        Format.percent(statement[column.key]),
      );
  }

  const plain = (key, label, more) => ({
    key,
    label,
    value: (statement) => statement[key],
    ...more,
  });

  const sql = plain("sql", "SQL", {
    className: "sql-cell",
    cell: ({ id, sql: text, error_code: code, findings }) => [
      code !== 0 && Dom.badge(String(code), "bad"),
      findings.length > 0 && Dom.badge(Format.counted(findings.length, "finding"), "warn"),
      element("span", { title: Sql.start(text) }, Log.queryLink(id, Sql.start(text))),
    ],
  });

  const variable = (name) => ({
    key: `band.${name}`,
    label: name,
    hint: "A variable of the query band",
    className: "short",
    value: (statement) => statement.variables.get(name),
  });

  const all = () => [
    plain("id", "Query", { format: String, cell: ({ id }) => Log.queryLink(id) }),
    plain("start_ms", "Start", { format: Format.time }),
    plain("user", "User", { className: "short" }),
    plain("session", "Session", { format: String }),
    plain("type", "Type", { className: "short" }),
    ...Log.bandNames.map(variable),
    ...figures,
    plain("error_code", "Error", { format: (code) => (code === 0 ? "" : String(code)) }),
    plain("band", "Query band", { className: "short" }),
    sql,
  ];

  const usual = () => [
    "id",
    "user",
    ...Log.bandNames.slice(0, 2).map((name) => `band.${name}`),
    "elapsed_s",
    "amp_cpu_s",
    "impact_s",
    "skew",
    "io_count",
    "spool_bytes",
    "pji",
    "uii",
    "sql",
  ];

  const named = (keys) => all().filter((column) => keys.includes(column.key));

  return { figures, all, usual, named };
})();
