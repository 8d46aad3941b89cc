"use strict";

// The pages that work on a choice of statements: the list, and the groups of recurring ones.
const Finder = (() => {
  // In an address, "-cpu" is descending.
  function sorting(options, usual) {
    const sort = options.sort ?? usual;
    return {
      order: { key: sort.replace(/^-/, ""), descending: sort.startsWith("-") },
      onSort: ({ key, descending }) => Route.update({ sort: (descending ? "-" : "") + key }),
    };
  }

  function summary(statements) {
    const total = (key) => Figures.sum(statements, (statement) => statement[key]);
    const failed = statements.filter((statement) => statement.error_code !== 0).length;
    const isAll = statements.length === Log.statements.length;
    const { efficiency, culprits } = Efficiency.of(statements, "cpu");
    return Dom.tiles([
      {
        label: "Statements",
        value: Format.count(statements.length),
        note: [
          !isAll && `of ${Format.count(Log.statements.length)}; `,
          `${Format.count(failed)} failed`,
        ],
      },
      { label: "Duration", value: Format.seconds(total("elapsed_s")), note: "measured" },
      { label: "CPU", value: Format.seconds(total("amp_cpu_s")), note: "measured" },
      { label: "I/O", value: Format.count(total("io_count")), note: "counted" },
      {
        label: "Parallel efficiency",
        value: Format.percent(efficiency),
        note: "derived: CPU ÷ impact",
        tone: efficiency === null ? null : Figures.skewTone(100 - efficiency),
      },
      {
        label: "Half of the loss is from",
        value: culprits(50) ? Format.counted(culprits(50), "query", "queries") : "–",
        note: "derived",
      },
    ]);
  }

  // The filters, then what `results(statements, options, change)` makes of the chosen statements.
  async function page(results) {
    if (Log.statements.length === 0) {
      return Dom.card(
        "The query log is empty",
        null,
        element(
          "p",
          "Run statements with ",
          element("code", "ampsim run --db DIR"),
          ", and then ",
          element("code", "ampsim report"),
          " with the same folder.",
        ),
      );
    }
    const [top, bottom] = [element("div"), element("div.results")];
    let latest = 0;

    async function refresh() {
      const turn = ++latest;
      const { options } = Route.current();
      const statements = await Filters.apply(options);
      if (turn !== latest) return;
      const focused = document.activeElement.closest(".results select");
      const place = [...bottom.querySelectorAll("select")].indexOf(focused);
      Dom.fill(top, summary(statements));
      Dom.fill(bottom, results(statements, options, change));
      bottom.querySelectorAll("select")[place]?.focus();
      showNavigation();
    }

    async function change(changes) {
      Route.update(changes);
      await refresh();
      Charts.releaseRemoved();
    }

    await refresh();
    return [top, filterForm(Route.current().options, change), bottom];
  }

  function clearLink(options) {
    const href = Route.address(Route.current().page);
    return (
      Object.keys(Filters.among(options)).length > 0 && element("a", { href }, "Clear the filters")
    );
  }

  function list(statements, options) {
    const holder = element("div");
    const shown = new Set(options.columns?.split(";") ?? Columns.usual());
    shown.add(sorting(options, "-impact_s").order.key);
    const draw = () =>
      Dom.fill(
        holder,
        dataTable({
          columns: Columns.named([...shown]),
          rows: statements,
          empty: "No statement meets these filters.",
          ...sorting(Route.current().options, "-impact_s"),
        }),
      );
    const toggle = ({ key, label }) => {
      const onchange = () => {
        if (!shown.delete(key)) shown.add(key);
        Route.update({ columns: [...shown].join(";") });
        draw();
      };
      const box = element("input", {
        type: "checkbox",
        value: key,
        checked: shown.has(key),
        onchange,
      });
      return element("label", box, ` ${label}`);
    };
    return element(
      "section.card",
      element(
        "div.toolbar.above-table",
        element("details.column-choice", element("summary", "Columns"), Columns.all().map(toggle)),
        clearLink(options),
      ),
      draw(),
    );
  }

  // For each way of grouping, its heading and a statement's group. Its key is also a filter's.
  const groupings = () =>
    new Map([
      ["pattern", ["SQL without literals", (statement) => statement.pattern]],
      ["user", ["User", (statement) => statement.user]],
      ["type", ["Statement type", (statement) => statement.type]],
      ["session", ["Session", (statement) => statement.session]],
      ...Log.bandNames.map((name) => [
        `band.${name}`,
        [`Band: ${name}`, (statement) => statement.variables.get(name)],
      ]),
    ]);

  function groupOf([key, members]) {
    const group = { key, runs: members.length };
    for (const figure of ["elapsed_s", "amp_cpu_s", "impact_s", "io_count"]) {
      group[figure] = Figures.sum(members, (member) => member[figure]);
      group[`average_${figure}`] = group[figure] / members.length;
    }
    group.failed = Figures.sum(members, (member) => member.error_code !== 0);
    group.spool_bytes = Figures.highest(members, (member) => member.spool_bytes);
    return group;
  }

  function recurring(statements, options, change) {
    const by = groupings().has(options.by) ? options.by : "pattern";
    const [heading, keyOf] = groupings().get(by);
    const nameOf = ({ key }) => (by === "pattern" ? Sql.start(Log.patterns[key]) : String(key));
    const column = (key, label, format) => ({
      key,
      label,
      format,
      bar: true,
      value: (group) => group[key],
    });
    const pair = (key, label, format) => [
      column(key, `Total ${label}`, format),
      column(`average_${key}`, `Average ${label}`, format),
    ];
    const link = (group) =>
      group.key === undefined
        ? element("span.note", "not set")
        : element(
            "span",
            { title: nameOf(group) },
            Log.finderLink({ ...Filters.among(options), [by]: group.key }, nameOf(group)),
          );
    const choices = [...groupings()].map(([key, [label]]) => [key, label]);
    return element(
      "section.card",
      element(
        "div.toolbar.above-table",
        choice("Group by", choices, by, (value) => change({ by: value })),
        clearLink(options),
      ),
      dataTable({
        rows: [...groupBy(statements, keyOf)].map(groupOf),
        columns: [
          column("runs", "Runs", Format.count),
          column("failed", "Failed", Format.count),
          ...pair("elapsed_s", "duration", Format.seconds),
          ...pair("amp_cpu_s", "CPU", Format.seconds),
          ...pair("io_count", "I/O", Format.count),
          column("impact_s", "Total impact", Format.seconds),
          column("spool_bytes", "Most spool", Format.bytes),
          { key: "name", label: heading, className: "sql-cell", value: nameOf, cell: link },
        ],
        empty: "No statement meets these filters.",
        ...sorting(options, "-amp_cpu_s"),
      }),
    );
  }

  return { sorting, page, list, recurring };
})();
