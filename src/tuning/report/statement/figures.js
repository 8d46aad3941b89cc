"use strict";

// The derived figures of docs/model.md, and the figures of two runs side by side.
const Figures = (() => {
  const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
  const highest = (items, of) => items.reduce((most, item) => Math.max(most, of(item) ?? 0), 0);
  const quotient = (top, bottom) => (bottom > 0 ? top / bottom : null);

  // The share of the system that idles while the busiest AMP finishes.
  function skew(total, most, ampCount) {
    return most > 0 ? Math.max(100 - (100 * total) / (most * ampCount), 0) : null;
  }

  // Of a meter {total, most}.
  const skewOf = (meter, ampCount) => skew(meter.total, meter.most, ampCount);

  function addDerived(statement) {
    const { amp_cpu_s: cpu, io_count: io, amp_count: ampCount } = statement;
    statement.impact_s = statement.max_amp_cpu_s * ampCount;
    statement.io_impact = statement.max_amp_io * ampCount;
    statement.loss_s = Math.max(statement.impact_s - cpu, 0);
    statement.io_loss = Math.max(statement.io_impact - io, 0);
    statement.skew = skew(cpu, statement.max_amp_cpu_s, ampCount);
    statement.io_skew = skew(io, statement.max_amp_io, ampCount);
    statement.pji = quotient(1000 * cpu, io);
    statement.uii = quotient(io, 1000 * cpu);
  }

  const skewTone = (percent) => (percent < 50 ? null : percent < 80 ? "warn" : "bad");

  // A lookup, or any work too small to go round, is uneven at no cost.
  function toneOf(statement, key) {
    const isSmall = statement.max_amp_io <= 20 && statement.max_amp_cpu_s < 0.01;
    return isSmall ? null : skewTone(statement[key]);
  }

  const ratio = (before, after) => (before === after ? 1 : before / after);

  // "12× less", for a change from `before` to `after`.
  function change(before, after) {
    const times = ratio(before, after);
    if (times < 1.1 && times > 1 / 1.1) {
      return element("span.note", times === 1 ? "the same" : "about the same");
    }
    if (after === 0) return Dom.badge("none left", "good");
    if (before === 0) return Dom.badge("new", "bad");
    return times > 1
      ? Dom.badge(`${Format.ratio(times)} less`, "good")
      : Dom.badge(`${Format.ratio(1 / times)} more`, "bad");
  }

  // The figures of a run that failed stop at the failure, so they get no ratio.
  function sideBySide(measures, before, after, comparable) {
    const side = (label, figures) => ({
      label,
      format: Format.number,
      value: (measure) => figures[measure.key],
      cell: (measure) => Format[measure.unit](figures[measure.key]),
    });
    const columns = [
      { label: "Figure", value: (measure) => measure.label },
      { label: "Kind", value: (measure) => measure.kind, className: "note" },
      side("Before", before),
      side("After", after),
    ];
    if (comparable) {
      columns.push({
        label: "Change",
        value: ({ key }) => ratio(before[key], after[key]),
        cell: ({ key }) => change(before[key], after[key]),
      });
    }
    return dataTable({ columns, rows: measures.filter(({ key }) => key !== "active_amps") });
  }

  return {
    sum,
    highest,
    quotient,
    skewOf,
    addDerived,
    skewTone,
    toneOf,
    ratio,
    change,
    sideBySide,
  };
})();
