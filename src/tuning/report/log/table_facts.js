"use strict";

// One table as of the report: its definition, size, skew and statistics.
const TableFacts = (() => {
  // From here on, a SET table's duplicate check and a join on the index compare too many pairs.
  const MANY_ROWS_PER_HASH = 100;
  // Statistics this far from the table's rows are worth collecting again.
  const STALE_SHARE = 0.1;

  const skewOf = (table) => table.perm && Figures.skewOf(table.perm, Log.amp_count);
  const rowsPerHash = (table) => table.hashes && table.rows / table.hashes.values;
  const isStale = (table, { rows }) => Math.abs(table.rows - rows) > STALE_SHARE * rows;
  const primaryIndex = (table) => table.indexes?.find((index) => index.number === 1);

  function primaryIndexText(table) {
    const index = primaryIndex(table);
    if (!index) return table.perm ? "none" : null;
    const text = `${index.unique ? "unique " : ""}(${index.columns})`;
    return table.partitioned ? `${text}, partitioned` : text;
  }

  // A table with few rows for each AMP is uneven by chance, and at no cost.
  const skewTone = (table) =>
    table.rows >= 100 * Log.amp_count || table.hashes?.most_rows >= 1000
      ? Figures.skewTone(skewOf(table))
      : null;

  // An older log says only which tables a statement named.
  const mayRead = (use) => Log.isRead(use) || use.statement.type === "Select";

  function badges(object) {
    if (!object.definition) return [Dom.badge("gone", "warn")];
    if (!object.perm) return [];
    const isCrowded = object.hashes?.most_rows > MANY_ROWS_PER_HASH;
    return [
      object.kind === "join index" && Dom.badge("join index"),
      skewTone(object) && Dom.badge("skewed", skewTone(object)),
      isCrowded && !object.multiset && Dom.badge("SET, many rows per hash", "bad"),
      object.statistics.some((statistic) => isStale(object, statistic)) &&
        Dom.badge("stale statistics", "warn"),
      Log.is_whole && !object.uses.some(mayRead) && Dom.badge("no logged read"),
    ]
      .filter(Boolean)
      .map((badge) => [" ", badge]);
  }

  function statisticsTable(table) {
    const count = (label, key) => ({
      label,
      format: Format.count,
      value: (statistic) => statistic[key],
    });
    const subject = (statistic) => statistic.on.join(", ") || "(summary)";
    return dataTable({
      rows: table.statistics,
      empty: "None have been collected.",
      columns: [
        {
          label: "On",
          value: subject,
          cell: (statistic) => [
            subject(statistic),
            " ",
            isStale(table, statistic) && Dom.badge("stale", "warn"),
          ],
        },
        count("Rows then", "rows"),
        count("Values", "values"),
        count("NULLs", "nulls"),
        count("Most of a value", "mode_rows"),
        { label: "Collected", format: Format.time, value: (statistic) => statistic.collected_ms },
      ],
    });
  }

  function permChart({ perm, group_size: size, name }) {
    const labels = perm.cells.map((_, group) => group * size);
    const callbacks = {
      title: ([{ label }]) =>
        HeatMap.ampsText(Number(label), Math.min(Number(label) + size, Log.amp_count)),
      label: ({ raw }) => Format.bytes(raw),
    };
    // Round numbers of bytes are not round in KB or MB.
    const afterBuildTicks = (axis) => {
      axis.ticks = [0, 0.5, 1].map((share) => ({ value: share * perm.most }));
    };
    return Charts.chart(
      {
        type: "bar",
        data: {
          labels,
          datasets: [{ data: perm.cells, categoryPercentage: 1, barPercentage: 0.85 }],
        },
        options: {
          interaction: { mode: "index", intersect: false },
          plugins: { legend: { display: false }, tooltip: { callbacks } },
          scales: {
            x: {
              title: {
                display: true,
                text: size === 1 ? "AMP" : `AMP (a bar is the fullest of ${size})`,
              },
              grid: { display: false },
              ticks: { maxTicksLimit: 9, maxRotation: 0 },
            },
            y: Charts.axis("", Format.bytes, { max: perm.most, afterBuildTicks }),
          },
        },
      },
      { label: `The space of ${name} on each AMP`, height: 170 },
    );
  }

  function sizeFacts(table) {
    const { perm, hashes } = table;
    return Dom.facts([
      ["Rows", Format.count(table.rows)],
      ["Size", Format.bytes(perm.total)],
      ["Skew", perm.total > 0 && Format.percent(skewOf(table))],
      ["Fullest AMP", perm.total > 0 && `${Format.bytes(perm.most)} on AMP ${perm.amp}`],
      [
        "Rows per hash value",
        hashes && `${Format.number(rowsPerHash(table))}, at most ${Format.count(hashes.most_rows)}`,
      ],
    ]);
  }

  // Its definition and statistics beside its size.
  function description(object) {
    if (!object.definition) {
      return element("p.note", "It no longer exists: it was dropped or renamed, or was volatile.");
    }
    const definition = Sql.asWritten(object.definition.trimEnd());
    if (!object.perm) return definition;
    return element(
      "div.columns",
      element("div", definition, element("h3", "Statistics"), statisticsTable(object)),
      element("div", sizeFacts(object), object.perm.total > 0 && permChart(object)),
    );
  }

  return { skewOf, rowsPerHash, primaryIndex, primaryIndexText, badges, description };
})();
