"use strict";

// Everything about one statement.
async function queryPage(id, options) {
  const statement = Log.byId.get(Number(id));
  if (!statement) return Dom.card(`This report has no query ${id}`, null);
  const steps = await Log.stepsOf(statement);
  const ampCount = statement.amp_count;

  function heading() {
    const neighbour = (offset, text) => {
      const other = Log.statements[statement.position + offset];
      return other && Log.queryLink(other.id, text);
    };
    const runs = Log.statements.filter((other) => other.pattern === statement.pattern).length;
    return [
      element(
        "div.toolbar",
        element("h1", `Query ${statement.id} `, element("span.note", statement.type)),
        neighbour(-1, "← Earlier"),
        neighbour(1, "Later →"),
      ),
      Dom.facts([
        ["Start", Format.time(statement.start_ms)],
        ["User", Log.finderLink({ user: statement.user }, statement.user)],
        [
          "Session",
          Log.finderLink({ session: statement.session, sort: "id" }, String(statement.session)),
        ],
        ["Default database", statement.database],
        ["Query band", statement.band],
        ["AMPs", `${Format.count(statement.active_amps)} of ${Format.count(ampCount)}`],
        ["Rows", Format.count(statement.rows)],
        [
          "Of the same form",
          runs > 1 &&
            Log.finderLink({ pattern: statement.pattern }, `${Format.count(runs)} queries`),
        ],
      ]),
    ];
  }

  function tiles() {
    const keys = [
      "elapsed_s",
      "amp_cpu_s",
      "impact_s",
      "skew",
      "critical_path_s",
      "io_count",
      "spool_bytes",
      "pji",
      "uii",
    ];
    return Dom.tiles(
      Columns.named(keys).map(({ key, label, format, kind }) => ({
        label,
        value: format(statement[key]),
        note: kind,
        tone: key === "skew" ? Figures.toneOf(statement, key) : null,
      })),
    );
  }

  function planCards(sqlCard) {
    const marks = new Map(
      statement.findings.map(({ step }) => [step, Dom.badge("finding", "warn")]),
    );
    const onSelect = (step) => Route.update({ step });
    const tour = Steps.tour(steps, ampCount, { first: options.step, onSelect, marks });
    const showStep = (number) => {
      tour.select(number);
      tour.inspector.scrollIntoView({ block: "nearest" });
    };
    const flow = steps[0].output.kind ? "Rows flow down." : "The log has only the steps' order.";
    const hotKeys = Steps.hotKeys(steps);
    const explain = steps.map((step, index) => `${index + 1}) ${step.text}`).join("\n\n");
    return [
      element(
        "div.tour",
        sqlCard,
        Dom.card("Plan", `${flow} Press a step, or walk with the arrow keys.`, tour.graph),
        element("section.card", tour.inspector),
      ),
      steps.some(Steps.hasRun) &&
        element(
          "div.columns.wide",
          Dom.card("What each AMP did", null, HeatMap.view(steps, ampCount)),
          Dom.card("Work and waiting", null, timeline(statement, steps, ampCount)),
        ),
      hotKeys &&
        Dom.card(
          "Hot keys",
          "Values that brought many of a skewed step's rows to one AMP.",
          hotKeys,
        ),
      Dom.card(
        "Steps: estimated and actual",
        null,
        Steps.table(steps, ampCount, showStep),
        element("details.explain", element("summary", "The plan as text"), element("pre", explain)),
      ),
    ];
  }

  function objectCard(object) {
    const isNewer = object.created_ms > statement.start_ms + 1000 * statement.elapsed_s + 1;
    return element(
      "section.card.object",
      element(
        "h2",
        Log.objectLink(object),
        " ",
        object.kind !== "join index" && element("span.note", object.kind),
        " ",
        TableFacts.badges(object),
      ),
      isNewer &&
        element("p.notice.warn", "This table was made after the query ran, under the same name."),
      TableFacts.description(object),
    );
  }

  const sqlCard = Dom.card("SQL", null, Sql.formatted(statement.sql));
  const objects = [...new Set(statement.uses.map((use) => use.object))];
  return [
    heading(),
    statement.error_code !== 0 &&
      element("p.notice.bad", `Failure ${statement.error_code}: ${statement.error}`),
    tiles(),
    Findings.of(statement),
    steps.length > 0
      ? planCards(sqlCard)
      : [sqlCard, Dom.card("Plan", "This statement had no steps on the AMPs.")],
    objects.length > 0 && element("h2.section", "What it uses, as of this report"),
    objects.map(objectCard),
  ];
}
