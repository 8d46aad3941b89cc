"use strict";

// Work and waiting, step after step. A step lasts until its busiest AMP is done, and the others
// wait for it. Many AMPs are shown by their rank in each step, in five lanes.
function timeline(statement, allSteps, ampCount) {
  const MOST_LANES = 16;
  const steps = Steps.numbered(allSteps).filter(Steps.hasRun);

  // A lane is {label, work(step)}.
  function lanes() {
    const busiest = { label: "Busiest AMP", work: (step) => step.cpu.most };
    if (!steps.every((step) => step.cpu.cells)) {
      return [busiest, { label: "Average AMP", work: (step) => step.cpu.total / ampCount }];
    }
    if (ampCount <= MOST_LANES) {
      return Array.from({ length: ampCount }, (_, amp) => ({
        label: `AMP ${amp}`,
        work: (step) => HeatMap.mostAmong(step.cpu, step.group_size, amp, amp + 1),
      }));
    }
    const ranks = ["Second busiest", "90th percentile", "Median AMP", "Least busy"];
    return [
      busiest,
      ...ranks.map((label, rank) => ({ label, work: (step) => step.cpu_by_rank[rank] })),
    ];
  }

  // Parts are {seconds, share of work, title, text}, laid end to end.
  function bar(className, parts) {
    const total = Figures.sum(parts, (part) => part.seconds);
    return element(
      `div.${className}`,
      parts.map(({ seconds, share, title, text, kind }) =>
        element(
          "span",
          { class: kind, title, style: { width: `${(100 * seconds) / total}%` } },
          share > 0 && element("i", { style: { width: `${100 * share}%` } }),
          seconds / total > 0.02 && text,
        ),
      ),
    );
  }

  const stepName = (step) => `${step.number}. ${step.name}`;
  const names = (parts) => [
    element("span"),
    bar(
      "names",
      parts.map(({ seconds, text }) => ({ seconds, text })),
    ),
  ];
  const axis = (seconds) => [
    element("span"),
    element("div.axis.note", element("span", "0"), element("span", Format.seconds(seconds))),
  ];

  function ampLane({ label, work }) {
    return [
      element("span", label),
      bar(
        "lane",
        steps.map((step) => ({
          seconds: step.cpu.most,
          share: work(step) / step.cpu.most,
          title:
            `Step ${step.number}: works ${Format.seconds(work(step))}, ` +
            `waits ${Format.seconds(Math.max(step.cpu.most - work(step), 0))}`,
        })),
      ),
    ];
  }

  function wallTime() {
    const parts = steps.map((step) => ({
      seconds: step.wall_s,
      share: step.work_s > 0 ? step.work_s / (step.work_s + step.wait_s) : 1,
      text: stepName(step),
      title:
        `Step ${step.number}: ${Format.seconds(step.wall_s)}; ` +
        `the ranks together waited ${Format.seconds(step.wait_s)}`,
    }));
    const outside = (text, seconds) => ({
      seconds,
      text,
      kind: "engine",
      title: `${text}: ${Format.seconds(seconds)}`,
    });
    const rest =
      statement.elapsed_s - statement.parser_s - Figures.sum(parts, (part) => part.seconds);
    parts.unshift(outside("Planning", Math.max(statement.parser_s, 0)));
    parts.push(outside("Commit", Math.max(rest, 0)));
    return [
      element("h3", "Wall time as it ran (measured)"),
      names(parts),
      element("span", "The ranks"),
      bar(
        "lane",
        parts.map((part) => ({ ...part, text: null })),
      ),
      axis(statement.elapsed_s),
    ];
  }

  const key = (kind, text) => element("span", element(`i.${kind}`), text);
  return [
    element(
      "div.timeline",
      element("h3", "With a core for each AMP (derived)"),
      names(steps.map((step) => ({ seconds: step.cpu.most, text: stepName(step) }))),
      lanes().map(ampLane),
      axis(Steps.criticalPath(steps)),
      wallTime(),
    ),
    element(
      "p.note.keys",
      key("work", "working"),
      key("wait", "waiting"),
      key("engine", "parsing engine"),
    ),
  ];
}
