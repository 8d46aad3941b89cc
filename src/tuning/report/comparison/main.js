"use strict";

// A page of one comparison, or of several cases with a list of them.
function caseList(comparisons, measures) {
  const link = ({ name }) => element("a", { href: Route.address(`case/${name}`) }, name);
  const isMet = ({ story }) => story.verdicts.every((verdict) => verdict.met);
  const change = ({ key, label }) => ({
    label,
    value: ({ before, after }) =>
      before.error_code === 0 ? Figures.ratio(before[key], after[key]) : null,
    cell: ({ before, after }) =>
      before.error_code === 0
        ? Figures.change(before[key], after[key])
        : element("span.note", `failed: ${before.error_code}`),
  });
  return Dom.card(
    "What each fix gains",
    "Times are measured, I/O and spool counted, and the critical path derived. " +
      "What a case must show holds at its default scale and AMPs, under the classic profile.",
    dataTable({
      rows: comparisons,
      columns: [
        { label: "Case", value: ({ name }) => name, cell: link, className: "case-name" },
        { label: "Trouble", value: ({ story }) => story.title },
        { label: "AMPs", value: (comparison) => comparison.amp_count, format: Format.count },
        ...briefMeasures(measures).map(change),
        {
          label: "Must show",
          value: isMet,
          cell: (each) => (isMet(each) ? Dom.badge("met", "good") : Dom.badge("not met", "bad")),
        },
      ],
    }),
  );
}

Route.start(async ({ argument, options }) => {
  const [comparisons, measures] = await Promise.all([
    Page.data("comparisons"),
    Page.data("measures"),
  ]);
  if (comparisons.length === 1) return comparisonPage(comparisons[0], measures, options);

  const position = comparisons.findIndex(({ name }) => name === argument);
  const neighbour = (other, text) =>
    position >= 0 && other && element("a", { href: Route.address(`case/${other.name}`) }, text);
  Dom.fill(
    document.getElementById("navigation"),
    neighbour(comparisons[position - 1], "← Previous"),
    element("a", { href: "#cases", "aria-current": position < 0 && "page" }, "All cases"),
    neighbour(comparisons[position + 1], "Next →"),
  );
  return position < 0
    ? caseList(comparisons, measures)
    : comparisonPage(comparisons[position], measures, options);
});
