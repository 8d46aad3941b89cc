"use strict";

// What differs between two scripts, or two plans.
const Difference = (() => {
  // Past this many pairs, items are only compared in place.
  const MOST_PAIRS = 4e6;
  const LONGEST_UNFOLDED = 7;

  // The positions [left, right] of a longest common subsequence.
  function commonItems(left, right) {
    if (left.length * right.length > MOST_PAIRS) {
      return left.flatMap((item, index) => (item === right[index] ? [[index, index]] : []));
    }
    const longest = Array.from(
      { length: left.length + 1 },
      () => new Uint16Array(right.length + 1),
    );
    for (let row = left.length - 1; row >= 0; row--) {
      for (let column = right.length - 1; column >= 0; column--) {
        longest[row][column] =
          left[row] === right[column]
            ? longest[row + 1][column + 1] + 1
            : Math.max(longest[row + 1][column], longest[row][column + 1]);
      }
    }
    const pairs = [];
    for (let [row, column] = [0, 0]; row < left.length && column < right.length;) {
      if (left[row] === right[column]) pairs.push([row++, column++]);
      else if (longest[row + 1][column] >= longest[row][column + 1]) row++;
      else column++;
    }
    return pairs;
  }

  // Rows {before, after, isSame}, in which items with equal keys face each other.
  function align(before, after, keyOf) {
    const rows = [];
    let [left, right] = [0, 0];
    const pairs = commonItems(before.map(keyOf), after.map(keyOf));
    for (const [nextLeft, nextRight] of [...pairs, [before.length, after.length]]) {
      while (left < nextLeft || right < nextRight) {
        rows.push({
          before: left < nextLeft ? before[left++] : null,
          after: right < nextRight ? after[right++] : null,
        });
      }
      if (left < before.length) {
        rows.push({ before: before[left++], after: after[right++], isSame: true });
      }
    }
    return rows;
  }

  // The middle of a long stretch of equal rows is folded away, until it is asked for.
  function table(rows, titles, show, noun) {
    const cell = (item, isSame, change) =>
      element("td", { class: item !== null && !isSame && change }, item !== null && show(item));
    const line = ({ before, after, isSame }) =>
      element("tr", cell(before, isSame, "removed"), cell(after, isSame, "added"));
    const fold = (hidden) => {
      const onclick = () => placeholder.replaceWith(...hidden.map(line));
      const button = element(
        "button.link",
        { onclick },
        `${Format.counted(hidden.length, noun)} more that both have`,
      );
      const placeholder = element("tr.fold", element("td", { colspan: 2 }, button));
      return placeholder;
    };
    const stretches = [];
    rows.forEach((row, index) => {
      if (!row.isSame || !rows[index - 1]?.isSame) stretches.push([]);
      stretches.at(-1).push(row);
    });
    const lines = stretches.map((stretch) =>
      stretch.length <= LONGEST_UNFOLDED
        ? stretch.map(line)
        : [stretch.slice(0, 2).map(line), fold(stretch.slice(2, -2)), stretch.slice(-2).map(line)],
    );
    return element(
      "div.difference",
      { tabindex: 0 },
      element(
        "table",
        element(
          "thead",
          element(
            "tr",
            titles.map((title) => element("th", { scope: "col" }, title)),
          ),
        ),
        element("tbody", lines),
      ),
    );
  }

  function ofScripts(before, after) {
    const lines = (side) => side.listing.trimEnd().split("\n");
    const rows = align(lines(before), lines(after), (line) => line.trim());
    return table(
      rows,
      [before.title, after.title],
      (line) => element("code", Sql.coloured(line)),
      "line",
    );
  }

  // Spool numbers and estimates change with all around a step, so they do not tell steps apart.
  function gist(step) {
    const tables = step.inputs.filter((input) => input.kind !== "spool");
    return [
      step.work.join(", "),
      ...tables.map(({ name, way }) => (way ? `reads ${name}: ${way}` : `reads ${name}`)),
      step.output.kind === "table" ? `writes ${step.output.name}` : step.output.way,
    ]
      .filter(Boolean)
      .join("; ");
  }

  function stepsOf(side) {
    return side.statements.flatMap((statement, index) =>
      Steps.numbered(statement.steps).map((step) => ({
        ...step,
        label: side.statements.length > 1 ? `${index + 1}.${step.number}` : step.number,
      })),
    );
  }

  function stepSummary(step) {
    const figures = !Steps.hasRun(step)
      ? "did not run"
      : [
          Format.counted(step.actual_rows, "row"),
          `estimated ${Format.count(step.estimated_rows)}`,
          `CPU ${Format.seconds(step.cpu.total)}`,
          `I/O ${Format.count(step.io.total)}`,
          step.spool.total > 0 && `spool ${Format.bytes(step.spool.total)}`,
          step.failed && "failed",
        ]
          .filter(Boolean)
          .join(" · ");
    return [element("b", `${step.label} ${step.name} `), gist(step), element("div.note", figures)];
  }

  function ofPlans(before, after) {
    const rows = align(stepsOf(before), stepsOf(after), (step) => step.name + gist(step));
    if (rows.length === 0) return element("p.note", "Neither side had steps on the AMPs.");
    return [
      rows.every((row) => row.isSame) && element("p.notice", "Both sides have the same steps."),
      table(rows, [before.title, after.title], stepSummary, "step"),
    ];
  }

  return { ofScripts, ofPlans };
})();
