"use strict";

// A statement's steps: one at a time beside the graph, and all in a table.
const Steps = (() => {
  const hasRun = (step) => step.runs > 0;
  const numbered = (steps) => steps.map((step, index) => ({ ...step, number: index + 1 }));
  const criticalPath = (steps) => Figures.sum(steps.filter(hasRun), (step) => step.cpu.most);

  // The one whose busiest AMP took longest, and so held up the statement most.
  function costliest(steps) {
    const longest = Figures.highest(steps, (step) => step.cpu?.most);
    return steps.find((step) => step.cpu?.most === longest);
  }

  // How the estimate missed. That of a few rows does no harm by it.
  function misjudgement(step) {
    if (!hasRun(step) || step.failed) return null;
    const times = Math.max(step.actual_rows, 1) / Math.max(step.estimated_rows * step.runs, 1);
    const factor = Math.max(times, 1 / times);
    if (factor < 2) return element("span.note", "close");
    const text = `${Format.ratio(factor)} too ${times > 1 ? "low" : "high"}`;
    const matters = factor >= 5 && Math.max(step.actual_rows, step.estimated_rows) >= 1000;
    return matters ? Dom.badge(text, times > 1 ? "bad" : "warn") : element("span.note", text);
  }

  function meterText(meter, format, ampCount) {
    if (meter.total === 0) return null;
    if (meter.most === null) return format(meter.total);
    const busiest = meter.cells ? `AMP ${meter.amp}` : "the busiest AMP";
    const skew = Format.percent(Figures.skewOf(meter, ampCount));
    const spread = ` · ${format(meter.most)} on ${busiest}, skew ${skew}`;
    return [format(meter.total), element("span.note", spread)];
  }

  function measurements(step, ampCount) {
    const ifAny = (value, format) => value > 0 && format(value);
    return [
      ["Actual rows", Format.count(step.actual_rows)],
      ["CPU", meterText(step.cpu, Format.seconds, ampCount)],
      ["Rows read", meterText(step.read, Format.count, ampCount)],
      ["Rows kept", meterText(step.kept, Format.count, ampCount)],
      ["I/O", meterText(step.io, Format.count, ampCount)],
      ["Spool written", meterText(step.spool, Format.bytes, ampCount)],
      ["Duplicate-row comparisons", ifAny(step.comparisons, Format.count)],
      ["Wall time", Format.seconds(step.wall_s)],
      ["Sent between ranks", ifAny(step.bytes_sent, Format.bytes)],
      ["Spilled to disk", ifAny(step.spilled_bytes, Format.bytes)],
      ...step.hot_keys
        .slice(0, 3)
        .map((hot) => [
          "Hot key",
          [
            element("code", `${hot.key} = ${hot.value}`),
            element("span.note", ` · ${Format.counted(hot.rows, "row")} on AMP ${hot.amp}`),
          ],
        ]),
    ];
  }

  function details(step, ampCount) {
    const estimate = [
      Format.count(step.estimated_rows),
      element("span.note", ` · ${step.confidence} confidence`),
      hasRun(step) && !step.failed && element("span.note", " · "),
      misjudgement(step),
    ];
    return [
      element("p.step-text", step.text),
      step.failed && element("p.notice.bad", "This step failed. Its figures stop there."),
      Dom.facts([
        ["Estimated rows", estimate],
        ...(hasRun(step) ? measurements(step, ampCount) : []),
      ]),
    ];
  }

  // The graph, and a walk through its steps that starts at `first` or else at the step to blame.
  // Gives {graph, inspector, select(number)}.
  function tour(steps, ampCount, { first, onSelect, marks } = {}) {
    const graph = planGraph(steps, ampCount, select, marks);
    const heading = element("h3");
    const body = element("div", { "aria-live": "polite" });
    const previous = element("button", { onclick: () => select(current - 1) }, "← Previous");
    const next = element("button", { onclick: () => select(current + 1) }, "Next →");
    let current = 0;

    function show(number) {
      current = Math.min(Math.max(number, 1), steps.length);
      graph.select(current);
      heading.textContent = `Step ${current} of ${steps.length}: ${steps[current - 1].name}`;
      Dom.fill(body, details(steps[current - 1], ampCount));
      // Not `disabled`, which would take the keyboard's focus away.
      previous.ariaDisabled = current === 1;
      next.ariaDisabled = current === steps.length;
    }

    function select(number) {
      show(number);
      onSelect?.(current);
    }

    function onkeydown(event) {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      select(current + move);
    }

    const blamed = steps.find((step) => step.failed) ?? costliest(steps);
    show(Number.parseInt(first) || steps.indexOf(blamed) + 1);
    const toolbar = element("div.toolbar", heading, previous, next);
    return {
      graph: element("div", { onkeydown }, graph.view),
      inspector: element("div.inspector", { onkeydown }, toolbar, body),
      select,
    };
  }

  function table(steps, ampCount, onPress) {
    const meter = (label, name, format) => ({
      label,
      format,
      bar: true,
      value: (step) => step[name]?.total,
    });
    const skew = (label, name) => ({
      label,
      format: Format.percent,
      value: (step) => step[name] && Figures.skewOf(step[name], ampCount),
    });
    const link = (step) =>
      element(
        "button.link",
        { onclick: () => onPress(step.number) },
        `${step.number}. ${step.name}`,
      );
    return dataTable({
      rows: numbered(steps),
      columns: [
        { label: "Step", value: (step) => step.number, cell: link },
        {
          label: "Work",
          value: (step) => [...step.work, step.output.way].filter(Boolean).join(", "),
        },
        { label: "Confidence", value: (step) => step.confidence, className: "note" },
        { label: "Estimated rows", format: Format.count, value: (step) => step.estimated_rows },
        { label: "Actual rows", format: Format.count, value: (step) => step.actual_rows },
        {
          label: "The estimate was",
          value: (step) => step.actual_rows / Math.max(step.estimated_rows, 1),
          cell: misjudgement,
        },
        meter("CPU", "cpu", Format.seconds),
        skew("CPU skew", "cpu"),
        meter("I/O", "io", Format.count),
        skew("I/O skew", "io"),
        meter("Spool", "spool", Format.bytes),
        { label: "Wall time", format: Format.seconds, bar: true, value: (step) => step.wall_s },
      ],
    });
  }

  // Null if there are none.
  function hotKeys(steps) {
    const rows = numbered(steps).flatMap((step) =>
      (step.hot_keys ?? []).map((hot) => ({ ...hot, step })),
    );
    const share = (hot) => Figures.quotient(100 * hot.rows, hot.step.kept.total);
    return rows.length === 0
      ? null
      : dataTable({
          rows,
          columns: [
            { label: "Step", value: (hot) => hot.step.number },
            { label: "Key", value: (hot) => hot.key, className: "code" },
            { label: "Value", value: (hot) => hot.value, className: "code" },
            { label: "AMP", value: (hot) => hot.amp, format: String },
            { label: "Rows", value: (hot) => hot.rows, format: Format.count, bar: true },
            { label: "Of the step's rows", value: share, format: Format.percent },
          ],
        });
  }

  return { hasRun, numbered, criticalPath, costliest, tour, table, hotKeys };
})();
