"use strict";

// The figures of every point, and what they were measured on.
const Records = (() => {
  function movement({ figures }) {
    const kinds = [
      figures.duplicating_steps > 0 && "duplicates",
      figures.redistributing_steps > 0 && "redistributes",
    ];
    return kinds.filter(Boolean).join(", ");
  }

  const remarks = (cell) => [
    cell.oversubscribed && Dom.badge("more ranks than cores", "warn"),
    cell.error_code !== 0 && [Dom.badge(`failed: ${cell.error_code}`, "bad"), cell.error],
  ];

  function pointsCard(study) {
    const figure = (label, key, format, hint) =>
      ({ label, hint, format, value: (cell) => cell.figures[key] });
    const spread = ({ times, figures }) =>
      times?.length > 1 ? (100 * (Math.max(...times) - Math.min(...times))) / figures.elapsed_s : null;
    const axes = [...new Set(["ranks", "amps", ...study.axes])];
    const columns = [
      { label: "Script", value: (cell) => study.scripts[cell.script] },
      ...axes.map((axis) => ({ label: Sweeps.nameOf(axis), value: (cell) => cell.at[axis] })),
      { ...figure("Wall time", "elapsed_s", Format.seconds, "Measured"), bar: true },
      { label: "Spread", hint: "Slowest less fastest, over the median", format: Format.percent, value: spread },
      study.environment.machine && {
        label: "Predicted wall time",
        hint: "With a core for each AMP",
        format: Format.seconds,
        value: (cell) => cell.predicted_s,
      },
      figure("CPU", "amp_cpu_s", Format.seconds, "Measured, all AMPs"),
      figure("Critical path", "critical_path_s", Format.seconds, "Derived"),
      figure("I/O", "io_count", Format.count, "Counted"),
      figure("Peak spool", "spool_bytes", Format.bytes, "Counted"),
      { label: "Plan", value: movement },
      {
        label: "Remarks",
        className: "remarks",
        value: (cell) => cell.error_code + cell.oversubscribed,
        cell: remarks,
      },
    ].filter(Boolean);
    return Dom.card("Every point",
      "The repeat with the median wall time, as in the charts. results.csv has every repeat.",
      dataTable({ columns, rows: study.cells, pageSize: 25, empty: "Nothing has been measured yet." }));
  }

  const startsOf = (study) => study.environment.runs.flatMap((run) => run.starts);

  // Each with the most cores that any run had there.
  function hostsOf(study) {
    const hosts = startsOf(study).flatMap((start) => start.hosts)
      .sort((left, right) => left.cores - right.cores);
    return [...new Map(hosts.map((host) => [host.name, host])).values()];
  }

  function environmentCard(study) {
    const { runs, profiles, warm_up: warmUp } = study.environment;
    // Of objects with the same keys: each key with the distinct values that it has.
    const valuesOf = (objects) => Object.keys(objects[0] ?? {}).map((key) =>
      [key, [...new Set(objects.map((object) => object[key]))].join("; ")]);
    const times = startsOf(study).map((start) => start.time).sort();
    const columns = [
      { label: "Host", value: (host) => host.name },
      { label: "Processor", value: (host) => host.processor },
      { label: "System", value: (host) => host.system },
      { label: "Cores", value: (host) => host.cores, format: Format.count },
    ];
    return Dom.card("Versions, hosts and settings", "environment.json has these for each run.",
      Dom.facts([
        ...valuesOf(startsOf(study).map((start) => start.versions)),
        ["First run", times[0]],
        ["Last run", times.at(-1)],
      ]),
      Dom.facts([
        ["Profile", Object.keys(profiles).join("; ")],
        ["Warm-up", warmUp ? "one execution, not recorded" : "none"],
        ...valuesOf(runs.map((run) => run.variables)),
        ...valuesOf(runs.map((run) => run.settings)),
        ["The case's settings", [...new Set(runs.map((run) => run.case_settings))].join("; ")],
      ]),
      dataTable({ columns, rows: hostsOf(study), pageSize: 10, empty: "No run has started yet." }));
  }

  return { movement, hostsOf, pointsCard, environmentCard };
})();
