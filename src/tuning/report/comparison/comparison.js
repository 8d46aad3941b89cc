"use strict";

// Before and after, side by side. `options.side` can put a variant in Before's place.
function comparisonPage(comparison, measures, options) {
  const { story, after, variants, amp_count: ampCount } = comparison;
  const before = variants[Number(options.side)] ?? comparison.before;
  const sides = [before, after];
  const isComparable = sides.every((side) => side.error_code === 0);

  function verdict() {
    if (!isComparable) {
      return sides
        .filter((side) => side.error_code !== 0)
        .map((side) =>
          element(
            "p.notice.bad",
            `${side.title} failed with error ${side.error_code}: ${side.error}`,
          ),
        );
    }
    if (before.differences.length === 0) {
      return element("p.notice.good", "Both sides give the same result.");
    }
    return [
      element("p.notice.bad", `The results differ: ${before.differences.join("; ")}.`),
      before.first_rows &&
        element(
          "div.columns",
          sides.map((side) =>
            Dom.card(
              `${side.title}'s last result begins`,
              null,
              element("pre.rows", side.first_rows),
            ),
          ),
        ),
    ];
  }

  function tiles() {
    return Dom.tiles(
      briefMeasures(measures).map(({ key, label, unit }) => ({
        label,
        value: `${Format[unit](before[key])} → ${Format[unit](after[key])}`,
        note: isComparable && Figures.change(before[key], after[key]),
      })),
    );
  }

  // Each figure as a share of the greater of its two values.
  function chart() {
    const shown = measures.filter(
      ({ key }) => key !== "active_amps" && before[key] + after[key] > 0,
    );
    const series = (side, colour) => ({
      label: side.title,
      backgroundColor: Charts.colour(colour),
      minBarLength: 2,
      data: shown.map(({ key }) => (100 * side[key]) / Math.max(before[key], after[key]) || null),
    });
    const label = ({ datasetIndex, dataIndex }) => {
      const { key, unit } = shown[dataIndex];
      return `${sides[datasetIndex].title}: ${Format[unit](sides[datasetIndex][key])}`;
    };
    return Charts.chart(
      {
        type: "bar",
        data: {
          labels: shown.map((measure) => measure.label),
          datasets: [series(before, "series-2"), series(after, "series-1")],
        },
        options: {
          indexAxis: "y",
          scales: {
            x: Charts.axis("", Format.percent, { max: 100 }),
            y: { grid: { display: false } },
          },
          plugins: { tooltip: { callbacks: { label } } },
        },
      },
      { label: "Each figure before and after, as a share of the greater", height: 280 },
    );
  }

  function statementView(statement, peers) {
    const hotKeys = Steps.hotKeys(statement.steps);
    const { graph, inspector } = Steps.tour(statement.steps, ampCount);
    return [
      graph,
      inspector,
      element("h3", "What each AMP did"),
      HeatMap.view(statement.steps, ampCount, peers),
      timeline(statement, statement.steps, ampCount),
      hotKeys && [element("h3", "Hot keys"), hotKeys],
    ];
  }

  // It starts at the side's costliest statement.
  function planCard(side, other) {
    const { statements, statement_count: count } = side;
    if (count === 0) return Dom.card(side.title, "No statement had steps on the AMPs.");
    const holder = element("div");
    const peers = other.statements.flatMap((statement) => statement.steps);
    const show = (index) => Dom.fill(holder, statementView(statements[index], peers));
    const longest = Figures.highest(statements, (statement) => statement.critical_path_s);
    const failed = statements.findIndex((statement) => statement.error_code !== 0);
    const first =
      failed >= 0 ? failed : statements.findIndex((each) => each.critical_path_s === longest);
    const choices = statements.map(({ sql, critical_path_s: seconds }, index) => [
      index,
      `${index + 1}. (${Format.seconds(seconds)}) ${Sql.start(sql).slice(0, 70)}`,
    ]);
    const note =
      count > statements.length &&
      `The ${statements.length} costliest of ${Format.count(count)} statements.`;
    return Dom.card(
      side.title,
      note,
      statements.length > 1 && element("div.toolbar", choice("Statement", choices, first, show)),
      show(first),
    );
  }

  function variantsCard() {
    const link = (side) => {
      if (side === after || side === before) return element("b", side.title);
      const number = variants.includes(side) ? variants.indexOf(side) : null;
      return element(
        "a",
        { href: Route.address(`case/${comparison.name}`, { side: number }) },
        side.title,
      );
    };
    return Dom.card(
      "Every way that was tried",
      "Choose one to see it beside After.",
      dataTable({
        rows: [comparison.before, ...variants, after],
        columns: [
          {
            label: "Way",
            value: (side) => side.title,
            cell: (side) => [
              link(side),
              " ",
              side.error_code !== 0 && Dom.badge(`failed: ${side.error_code}`, "bad"),
            ],
          },
          ...briefMeasures(measures).map(({ key, label, unit }) => ({
            label,
            format: Format[unit],
            bar: true,
            value: (side) => side[key],
          })),
        ],
      }),
    );
  }

  function storyCards() {
    const told = [
      ["What goes wrong", story.trouble],
      ["How to see it", story.symptom],
      ["Why the fix works", story.cure],
    ];
    return element(
      "div.story",
      told.map(([title, text]) => Dom.card(title, null, element("p", text))),
    );
  }

  function requirementsCard() {
    return Dom.card(
      "What the case must show",
      "At the default scale, under the classic profile.",
      story.verdicts.map(({ met, requirement }) =>
        element(
          "p",
          met ? Dom.badge("met", "good") : Dom.badge("not met", "bad"),
          " ",
          requirement,
        ),
      ),
      element("h3", "The source reports"),
      element("p", story.source_reports),
    );
  }

  return [
    element("h1", story?.title ?? comparison.name),
    element(
      "p.note",
      story && `${comparison.name}, `,
      `on ${Format.counted(ampCount, "AMP")}. `,
      "Each side ran once, from the same state: take small differences in time as noise.",
    ),
    story && storyCards(),
    verdict(),
    tiles(),
    element(
      "div.columns",
      Dom.card("Figures", null, Figures.sideBySide(measures, before, after, isComparable)),
      Dom.card("As a share of the greater", null, chart()),
    ),
    variants.length > 0 && variantsCard(),
    Dom.card(
      "The scripts",
      null,
      Difference.ofScripts(before, after),
      comparison.setup &&
        element("details", element("summary", "The set-up"), Sql.asWritten(comparison.setup)),
    ),
    Dom.card(
      "How the plans differ",
      "Steps that only one side has are coloured.",
      Difference.ofPlans(before, after),
    ),
    element("div.columns", planCard(before, after), planCard(after, before)),
    story && requirementsCard(),
  ];
}

function briefMeasures(measures) {
  const keys = ["elapsed_s", "amp_cpu_s", "critical_path_s", "io_count", "spool_bytes"];
  return measures.filter(({ key }) => keys.includes(key));
}
