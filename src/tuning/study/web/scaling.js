"use strict";

// Strong and weak scaling, and where the time went.
const Scaling = (() => {
  const IDEAL = { name: "ideal", colour: Charts.colour("quiet"), dashed: true };
  const CROSS_NOTE = " A cross had more ranks than cores, and enters no speed-up.";

  function plots(study, lines, isWeak) {
    const ranksOf = (cell) => Number(study.cells[cell].at.ranks);
    const secondsOf = (cell) => study.cells[cell].figures.elapsed_s;
    const series = (line, y) =>
      ({ ...line, points: line.points.map((point) => ({ x: ranksOf(point.cell), y: y(point, line) })) });
    const measured = (y) => lines.map((line) => series(line, y));
    const ideal = (y) => lines.map((line) => series({ ...line, ...IDEAL }, y));
    const crosses = lines.map((line) => ({
      ...line,
      loose: true,
      points: line.oversubscribed.map((cell) =>
        ({ x: ranksOf(cell), y: secondsOf(cell), mark: "crossRot", remark: "more ranks than cores" })),
    }));
    const idealTimes = lines.map((line) =>
      series({ ...line, name: `${line.name}, ideal`, colour: `${line.colour}70`, dashed: true },
        (point) => secondsOf(line.points[0].cell) / (isWeak ? 1 : point.ideal_speed_up)));

    const times = Plots.plot("Wall time", "ranks", Format.seconds,
      [...measured((point) => secondsOf(point.cell)), ...crosses, ...idealTimes]);
    if (lines.every((line) => line.points.length < 2)) {
      return [times, element("p.note", "No two rank counts had a core for each rank, so there is no speed-up.")];
    }
    return Plots.row(
      times,
      Plots.plot(isWeak ? "Scaled speed-up" : "Speed-up", "ranks", Format.ratio,
        [...measured((point) => point.speed_up), ...ideal((point) => point.ideal_speed_up)]),
      Plots.plot("Parallel efficiency", "ranks", Format.percent,
        [...measured((point) => (100 * point.speed_up) / point.ideal_speed_up), ...ideal(() => 100)]));
  }

  function card(study, curves, title, note, isWeak) {
    if (curves.length === 0) return null;
    const hasCrosses = curves.some((curve) => curve.oversubscribed.length > 0);
    return Dom.card(title, note + (hasCrosses ? CROSS_NOTE : ""),
      Plots.withLines(study, curves, (lines) => plots(study, lines, isWeak), [IDEAL]));
  }

  const strong = (study) => card(study, study.strong, "Strong scaling",
    "The same data on more ranks. Ideally the measured time falls in proportion.", false);
  const weak = (study) => card(study, study.weak, "Weak scaling",
    "The data grows with the ranks. Ideally the measured time stays the same.", true);

  function splitChart(study, cells) {
    const scripts = new Set(cells.map((cell) => cell.script)).size;
    const labelOf = (cell) => (scripts > 1 ? `${study.scripts[cell.script]}: ` : "") + cell.point +
      (cell.oversubscribed ? " (more ranks than cores)" : "");
    const part = (label, key, backgroundColor) =>
      ({ label, backgroundColor, data: cells.map((cell) => cell.figures[key]), maxBarThickness: 16 });
    const datasets = [
      part("Work", "work_s", Charts.palette[0]),
      part("Exchange", "exchange_s", Charts.palette[1]),
      part("Waiting", "waiting_s", "#b9c2ce"),
    ];
    const label = ({ dataset, raw, dataIndex }) => `${dataset.label}: ${Format.seconds(raw)}, ` +
      Format.percent((100 * raw) / cells[dataIndex].figures.elapsed_s);
    const options = {
      indexAxis: "y",
      interaction: { mode: "index", axis: "y" },
      scales: {
        x: Charts.axis("Wall time", Format.seconds, { stacked: true }),
        y: { stacked: true, grid: { display: false }, ticks: { autoSkip: false } },
      },
      plugins: { tooltip: { callbacks: { label } } },
    };
    return Charts.chart({ type: "bar", data: { labels: cells.map(labelOf), datasets }, options },
      { label: "Work, exchange and waiting at each point", height: 90 + 21 * cells.length });
  }

  function timeSplit(study) {
    const MOST_BARS = 60;
    const cells = study.cells.filter((cell) => cell.error_code === 0 && "work_s" in cell.figures)
      .sort((left, right) => left.script - right.script);
    if (cells.length === 0) return null;
    const groups = new Map();
    for (const [index, cell] of cells.entries()) {
      const part = Math.floor((index - cells.findIndex(({ script }) => script === cell.script)) / MOST_BARS);
      groups.set(cell, study.scripts[cell.script] + (part > 0 ? `, part ${part + 1}` : ""));
    }
    return Dom.card("Work, exchange and waiting",
      "How the average rank spent the measured wall time: at work on its AMPs, moving bytes to and " +
      "from other ranks, or waiting for the slowest rank or the parsing engine.",
      Plots.chooser("Script", cells, (cell) => (cells.length <= 24 ? "" : groups.get(cell)),
        (shown) => splitChart(study, shown)));
  }

  return { strong, weak, timeSplit };
})();
