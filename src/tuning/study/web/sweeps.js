"use strict";

// Figures against AMPs and the other swept axes, and the flips of plans along them.
const Sweeps = (() => {
  const AXIS_NAMES = new Map([["amps", "AMPs"], ["zipf", "Zipf exponent"], ["null_share", "NULL share"]]);
  const nameOf = (axis) => AXIS_NAMES.get(axis) ?? axis;
  const SPOOL_NOTE = "In the spool, a triangle is a plan that duplicates rows, a thick line is a " +
    "flip between duplicating and redistributing, and a star is a failure.";

  // `pointOf(cell)` gives a point without its x.
  function along(study, axis, lines, pointOf) {
    const isNumeric = study.cells.every(({ at }) => at[axis] !== "" && Number.isFinite(Number(at[axis])));
    const place = (line, index) => {
      const cell = study.cells[index];
      return { x: isNumeric ? Number(cell.at[axis]) : cell.at[axis], ...pointOf(cell, line, index) };
    };
    return lines.map((line) => ({ ...line, points: line.cells.map((index) => place(line, index)) }));
  }

  function spoolPlot(study, axis, lines) {
    return Plots.plot("Peak spool (counted)", nameOf(axis), Format.bytes,
      along(study, axis, lines, (cell, line, index) => ({
        y: cell.figures.spool_bytes ?? null,
        mark: cell.error_code ? "star" : cell.figures.duplicating_steps > 0 ? "triangle" : undefined,
        remark: cell.error_code ? `failed with ${cell.error_code}` : Records.movement(cell),
        endsFlip: line.flips.some((flip) => flip.to === index),
      })));
  }

  function timePlot(study, axis, lines, title, key) {
    return Plots.plot(title, nameOf(axis), Format.seconds, along(study, axis, lines, (cell) => ({
      y: cell.error_code ? null : cell.figures[key],
      ...(cell.oversubscribed && { mark: "crossRot", remark: "more ranks than cores" }),
    })));
  }

  const criticalPathPlot = (study, axis, lines) =>
    timePlot(study, axis, lines, "Critical path (derived)", "critical_path_s");

  function axisCard(study, { axis, curves }) {
    const crosses = study.cells.some((cell) => cell.oversubscribed)
      ? " A cross had more ranks than cores." : "";
    const draw = (lines) => Plots.row(
      timePlot(study, axis, lines, "Wall time (measured)", "elapsed_s"),
      criticalPathPlot(study, axis, lines),
      axis !== "amps" && spoolPlot(study, axis, lines));
    return Dom.card(`Against ${nameOf(axis)}`,
      "The critical path is the wall time with a core for each AMP and a free network. " +
      (axis === "amps" ? "" : SPOOL_NOTE) + crosses,
      Plots.withLines(study, curves, draw));
  }

  function spoolCard(study) {
    const curves = study.by_amps.filter((curve) => curve.cells.length > 1);
    if (curves.length === 0) return null;
    const duplicated = (lines) => Plots.plot("Rows duplicated (counted)", "AMPs", Format.compact,
      along(study, "amps", lines, (cell) => ({ y: cell.figures.duplicated_rows ?? null })));
    return Dom.card("Spool against AMPs",
      `A duplicated spool grows with the AMPs, and a redistributed one does not. ${SPOOL_NOTE}`,
      Plots.withLines(study, curves, (lines) =>
        Plots.row(spoolPlot(study, "amps", lines), duplicated(lines))));
  }

  function flipsCard(study) {
    const sweeps = [
      { axis: "amps", curves: study.by_amps },
      ...study.sweeps.filter(({ axis }) => axis !== "amps"),
    ];
    const rows = sweeps.flatMap(({ axis, curves }) => curves.flatMap((curve) =>
      curve.flips.map((flip) =>
        ({ ...flip, axis, curve, from: study.cells[flip.from], to: study.cells[flip.to] }))));
    const spool = (cell) => Format.bytes(cell.figures.spool_bytes) + (cell.error_code ? " (failed)" : "");
    const columns = [
      { label: "Script", value: ({ curve }) => study.scripts[curve.script] },
      rows.some(({ curve }) => curve.setting) && { label: "At", value: ({ curve }) => curve.setting },
      { label: "Between", value: ({ axis, from, to }) => `${nameOf(axis)} ${from.at[axis]} and ${to.at[axis]}` },
      {
        label: "The plan flips",
        value: (flip) => flip.starts_duplicating
          ? "from redistributing to duplicating" : "from duplicating to redistributing",
      },
      { label: "Peak spool", value: ({ from, to }) => `${spool(from)} → ${spool(to)}` },
    ].filter(Boolean);
    return Dom.card("Where a plan flips between duplicating and redistributing", null,
      dataTable({ columns, rows, pageSize: 15, empty: "No plan flips between neighbouring points of this study." }));
  }

  function predictionCard(study) {
    const { machine } = study.environment;
    const curves = study.by_amps.filter(({ cells }) => cells.some((cell) => study.cells[cell].predicted_s));
    if (!machine || curves.length === 0) return null;
    const draw = (lines) => Plots.plot("Predicted wall time", "AMPs, each on a core of its own",
      Format.seconds,
      along(study, "amps", lines, (cell) => ({ y: cell.predicted_s ?? null, mark: "rectRot", remark: "predicted" }))
        .map((line) => ({ ...line, dashed: true })));
    return Dom.card(["Beyond this machine ", Dom.badge("predicted, not measured", "warn")],
      "Predicted from each AMP's measured CPU and bytes, for a network with a latency of " +
      `${Format.seconds(machine.latency_s)} that carries ` +
      `${Format.bytes(machine.bandwidth_bytes_per_s)} a second from each rank.`,
      Plots.withLines(study, curves, draw));
  }

  const axisCards = (study) => study.sweeps.map((sweep) => axisCard(study, sweep));

  return { nameOf, axisCards, spoolCard, flipsCard, predictionCard };
})();
