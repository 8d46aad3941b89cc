"use strict";

// A plan as boxes and arrows. Gives {view, select(number)}; `onPress` hears of a step's number.
// `marks` can give a step's number a further badge.
function planGraph(steps, ampCount, onPress, marks = new Map()) {
  const [WIDTH, HEIGHT, COLUMN_PITCH, ROW_PITCH, LABEL_HEIGHT] = [202, 58, 211, 116, 38];
  const { nodes, rows, columns } = layOutPlan(steps);
  const costliest = Steps.costliest(steps);
  const path = Steps.criticalPath(steps);
  const left = (node) => node.column * COLUMN_PITCH + 4;
  const top = (node) => node.row * ROW_PITCH + 10;
  const place = (node, down = 0) => ({
    left: `${left(node)}px`,
    top: `${top(node) + down}px`,
    width: `${WIDTH}px`,
  });

  // What leaves a node: {rows, amount, way}.
  function flowOf({ step, end, reader }) {
    if (step) {
      const { output, runs, estimated_rows: estimated } = step;
      const { way } = output;
      if (runs === 0) return { rows: estimated, amount: `${rowsText(estimated)} expected`, way };
      const actual = output.kind === "table" ? step.kept.total : step.actual_rows;
      const bytes = step.spool.total > 0 ? ` · ${Format.bytes(step.spool.total)}` : "";
      return { rows: actual, amount: rowsText(actual) + bytes, way };
    }
    // The meters count what a step read from all its inputs together.
    const read = reader.runs > 0 && reader.inputs.length === 1 ? reader.read.total : null;
    const whole = `${rowsText(end.rows)} · ${Format.bytes(end.bytes)}`;
    if (read === null) {
      return { rows: end.rows, amount: end.bytes && `from ${whole}`, way: end.way };
    }
    const part = `${rowsText(read)}${end.bytes ? ` of ${Format.compact(end.rows)}` : ""}`;
    return { rows: read, amount: read === end.rows ? whole : part, way: end.way };
  }

  function rowsText(count) {
    return `${Format.compact(count)} ${count === 1 ? "row" : "rows"}`;
  }

  function edge(from, to) {
    const { rows: count, way } = flowOf(from);
    const [startX, startY] = [left(from) + 14, top(from) + HEIGHT];
    const endX = left(to) + 14 + (to.feeders.indexOf(from) * (WIDTH - 28)) / to.feeders.length;
    const endY = top(to) - 7;
    const bend = startY + LABEL_HEIGHT - 6;
    const middle = (bend + endY) / 2 + 2;
    const movement = way.match(/^(duplicated|redistributed)/)?.[0];
    return Dom.svg(
      "g.edge",
      { class: movement },
      Dom.svg("path.line", {
        d: `M${startX} ${startY}V${bend}C${startX} ${middle} ${endX} ${middle} ${endX} ${endY}`,
        "stroke-width": 1 + Math.min(Math.log10((count ?? 0) + 1), 10) / 2,
      }),
      Dom.svg("path.head", { d: `M${endX - 6} ${endY - 1}h12l-6 8z` }),
    );
  }

  function label(node) {
    const { amount, way } = flowOf(node);
    const spool = node.step?.output.kind === "spool" && node.step.output.name;
    return element(
      "div.edge-label",
      { style: place(node, HEIGHT + 2), title: way || null },
      element("div", element("b", amount || ""), spool && ` in ${spool}`),
      element("div", way),
    );
  }

  function endBox(node) {
    const { kind, name } = node.end;
    return element(
      "div.node.end",
      { style: place(node), title: name },
      element(
        "span.note",
        kind === "other" ? "source" : kind === "table" ? "table" : "to the user",
      ),
      element("b", name),
    );
  }

  function stepBox(node) {
    const { step, number } = node;
    const work = step.work.join(", ");
    const state = step.failed ? "failed" : step === costliest ? "costliest" : null;
    const cost =
      step.runs === 0
        ? "did not run"
        : `CPU ${Format.seconds(step.cpu.total)}, ` +
          `skew ${Format.percent(Figures.skewOf(step.cpu, ampCount))}`;
    const share = step.runs > 0 && path > 0 ? (100 * step.cpu.most) / path : 0;
    const attributes = {
      class: step.runs === 0 ? "unrun" : state,
      style: place(node),
      title: work || null,
      onclick: () => onPress(number),
    };
    return element(
      "button.node.step",
      attributes,
      element("b", `${number}. ${step.name}`, step.runs > 1 && ` × ${Format.count(step.runs)}`),
      element("span", work),
      element("span.note", cost),
      element("span.marks", state && Dom.badge(state, "bad"), marks.get(number)),
      element("span.share", { style: { width: `${share}%` } }),
    );
  }

  const size = { width: columns * COLUMN_PITCH, height: (rows - 1) * ROW_PITCH + HEIGHT + 14 };
  const stepNodes = nodes.filter((node) => node.step);
  const boxes = stepNodes.map(stepBox);
  const view = element(
    "div.plan",
    element(
      "div.plan-area",
      { style: { width: `${size.width}px`, height: `${size.height}px` } },
      Dom.svg(
        "svg",
        { ...size, "aria-hidden": "true" },
        nodes.map((node) => node.feeds.map((fed) => edge(node, fed))),
      ),
      nodes.filter((node) => node.end).map(endBox),
      boxes,
      nodes.filter((node) => node.feeds.length > 0).map(label),
    ),
  );

  function select(number) {
    boxes.forEach((box, index) => box.setAttribute("aria-pressed", index + 1 === number));
    const node = stepNodes[number - 1];
    // It has no size until it is on the page.
    requestAnimationFrame(() =>
      view.scrollTo(
        left(node) + (WIDTH - view.clientWidth) / 2,
        top(node) + (HEIGHT - view.clientHeight) / 2,
      ),
    );
  }

  return { view, select };
}
