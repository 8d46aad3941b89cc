"use strict";

// How much of the system skew wastes, and how few queries are to blame.
const Efficiency = (() => {
  const SHARES = [5, 10, 25, 50, 75, 90];
  const RESOURCES = {
    cpu: { label: "CPU", used: "amp_cpu_s", loss: "loss_s", skew: "skew", format: Format.seconds },
    io: { label: "I/O", used: "io_count", loss: "io_loss", skew: "io_skew", format: Format.count },
  };

  // `culprits(share)` is the fewest queries that cause so many percent of the loss.
  function of(statements, resourceName) {
    const resource = RESOURCES[resourceName];
    const losses = statements
      .map((statement) => statement[resource.loss])
      .filter((loss) => loss > 0);
    let loss = 0;
    const running = losses.sort((left, right) => right - left).map((each) => (loss += each));
    const used = Figures.sum(statements, (statement) => statement[resource.used]);
    return {
      ...resource,
      total: used,
      totalLoss: loss,
      running,
      efficiency: Figures.quotient(100 * used, used + loss),
      culprits: (share) => running.findIndex((sum) => 100 * sum >= share * loss) + 1,
    };
  }

  function totalsTable(results) {
    const amount = (label, value) => ({
      label,
      value,
      format: Format.number,
      cell: (result) => result.format(value(result)),
    });
    return dataTable({
      rows: results,
      columns: [
        { label: "Resource", value: (result) => result.label },
        amount("Used", (result) => result.total),
        amount("Impact", (result) => result.total + result.totalLoss),
        amount("Loss", (result) => result.totalLoss),
        {
          label: "Parallel efficiency",
          format: Format.percent,
          value: (result) => result.efficiency,
        },
      ],
    });
  }

  function culpritsTable(results, options) {
    const link = (result) =>
      Log.finderLink(
        { ...Filters.among(options), sort: `-${result.loss}` },
        `${result.label} loss`,
      );
    return dataTable({
      rows: results,
      columns: [
        { label: "Queries that cause", value: (result) => result.label, cell: link },
        ...SHARES.map((share) => ({
          label: `${share}%`,
          format: Format.count,
          value: (result) => result.culprits(share) || null,
        })),
      ],
    });
  }

  function lossCurve(results) {
    // On a logarithmic axis, points that are a few percent apart draw the same line.
    const points = ({ running, totalLoss }) => {
      const chosen = [];
      for (let count = 1; count < running.length; count = Math.ceil(count * 1.05))
        chosen.push(count);
      return (running.length > 0 ? [...chosen, running.length] : []).map((count) => ({
        x: count,
        y: (100 * running[count - 1]) / totalLoss,
      }));
    };
    const counts = Charts.axis("Queries, the most wasteful first", Format.count, {
      type: "logarithmic",
      min: 1,
    });
    counts.afterBuildTicks = (axis) => {
      axis.ticks = axis.ticks.filter(({ value }) => /^[125]0*$/.test(value));
    };
    const label = ({ dataset, raw }) =>
      `${Format.counted(raw.x, "query", "queries")}: ` +
      `${Format.percent(raw.y)} of the ${dataset.label} loss`;
    return Charts.chart(
      {
        type: "scatter",
        data: {
          datasets: results.map((result) => ({
            label: result.label,
            data: points(result),
            showLine: true,
            pointRadius: 1.5,
            borderWidth: 2,
          })),
        },
        options: {
          interaction: { mode: "nearest", intersect: false },
          scales: {
            x: counts,
            y: Charts.axis("Share of the loss", Format.percent, { min: 0, max: 100 }),
          },
          plugins: { tooltip: { callbacks: { label } } },
        },
      },
      { label: "The share of the loss against the number of queries", height: 250 },
    );
  }

  function activity(statements, options) {
    const SPANS_S = [1, 2, 5, 10, 30, 60, 300, 900, 3600, 6 * 3600, 24 * 3600];
    const MOST_BARS = 90;
    const first = statements.reduce(
      (least, { start_ms: start }) => Math.min(least, start),
      Infinity,
    );
    const last = Figures.highest(statements, (statement) => statement.start_ms);
    const needed = (last - first) / 1000 / MOST_BARS;
    const span = 1000 * (SPANS_S.find((seconds) => seconds >= needed) ?? Math.ceil(needed));
    const origin = first - (first % span);
    const groups = groupBy(statements, (statement) =>
      Math.floor((statement.start_ms - origin) / span),
    );
    const starts = Array.from(
      { length: Math.floor((last - origin) / span) + 1 },
      (_, bar) => origin + bar * span,
    );
    const series = (label, key) => ({
      label,
      maxBarThickness: 60,
      data: starts.map((_, bar) =>
        Figures.sum(groups.get(bar) ?? [], (statement) => statement[key]),
      ),
    });
    const instant = (time) => Format.time(time).replace(" ", "T");
    const onClick = (_, [bar]) => {
      if (!bar) return;
      const window = {
        from: instant(starts[bar.index]),
        to: instant(starts[bar.index] + span - 1),
      };
      location.hash = Route.address("queries", { ...Filters.among(options), ...window });
    };
    const label = ({ dataset, raw }) => `${dataset.label}: ${Format.seconds(raw)}`;
    return Charts.chart(
      {
        type: "bar",
        data: {
          labels: starts.map(Format.time),
          datasets: [series("CPU", "amp_cpu_s"), series("Loss to skew", "loss_s")],
        },
        options: {
          onClick,
          interaction: { mode: "index", intersect: false },
          scales: {
            x: {
              stacked: true,
              grid: { display: false },
              ticks: { maxTicksLimit: 6, maxRotation: 0 },
            },
            y: Charts.axis("Impact CPU", Format.seconds, { stacked: true }),
          },
          plugins: { tooltip: { callbacks: { label } } },
        },
      },
      { label: "CPU and its loss over time", height: 220 },
    );
  }

  function view(statements, options) {
    if (statements.length === 0) return Dom.card("No statement meets these filters", null);
    const results = Object.keys(RESOURCES).map((name) => of(statements, name));
    return [
      element(
        "div.columns",
        Dom.card(
          "Parallel efficiency",
          "A statement holds every AMP until its busiest is done. That is its impact, and what it " +
            "does not use of it is lost. Lookups on one AMP count too: to leave them " +
            "out, ask for at least 2 AMPs under the thresholds.",
          totalsTable(results),
          element("h3", "How few queries cause the loss"),
          culpritsTable(results, options),
        ),
        Dom.card("Where the loss comes from", null, lossCurve(results)),
      ),
      Dom.card(
        "Over time",
        "By the start of each statement. Press a bar for its queries.",
        activity(statements, options),
      ),
      Dom.card(
        "The most wasteful queries",
        null,
        dataTable({
          columns: Columns.named([
            "id",
            "user",
            "amp_cpu_s",
            "skew",
            "loss_s",
            "io_skew",
            "io_loss",
            "sql",
          ]),
          rows: statements,
          order: { key: "loss_s", descending: true },
          pageSize: 10,
        }),
      ),
    ];
  }

  return { of, view };
})();
