"use strict";

// Line charts of a study's curves. A curve is {script, setting} and the cells that it runs through.
const Plots = (() => {
  const MOST_LINES = 10;
  const COLOURS = [...Charts.palette.slice(0, 5), "#0f9bb0", "#8a6a2f", "#d667b0", "#7c9a1d", "#343f8f"];
  const colourOf = (index) => COLOURS[index % COLOURS.length];

  // Shows `draw(items)` for one group of items at a time, with a list to choose from.
  function chooser(label, items, nameOf, draw) {
    const names = [...new Set(items.map(nameOf))];
    if (names.length === 1) return draw(items);
    const view = element("div");
    const show = (index) => Dom.fill(view, draw(items.filter((item) => nameOf(item) === names[index])));
    const onchange = (event) => {
      show(event.target.selectedIndex);
      Charts.releaseRemoved();
    };
    const list = element("select", { onchange }, names.map((name) => element("option", name)));
    return [element("label.choice", label, list), show(0)];
  }

  function legend(lines) {
    const key = ({ name, colour, dashed }) =>
      element("span", element("i", { class: dashed && "dashed", style: { color: colour } }), name);
    return element("div.legend", lines.map(key));
  }

  // Shows `draw(lines)` under one legend. A line is a curve with a name and a colour. Curves that
  // are too many for one chart are shown a setting at a time, or a script at a time where
  // the scripts are too few or too many to make a chart.
  function withLines(study, curves, draw, moreKeys = []) {
    const scriptOf = (curve) => study.scripts[curve.script];
    const settingOf = (curve) => curve.setting;
    const show = (nameOf) => (shown) => {
      const lines = shown.map((curve, index) =>
        ({ ...curve, name: nameOf(curve), colour: colourOf(index) }));
      return [legend([...lines, ...moreKeys]), draw(lines)];
    };
    const distinct = (nameOf) => new Set(curves.map(nameOf)).size;
    if (curves.length <= 6 || distinct(settingOf) === 1) {
      return show((curve) => [scriptOf(curve), curve.setting].filter(Boolean).join(": "))(curves);
    }
    const scripts = distinct(scriptOf);
    const byScript = distinct(settingOf) <= MOST_LINES && (scripts < 3 || scripts > MOST_LINES);
    return byScript
      ? chooser("Script", curves, scriptOf, show(settingOf))
      : chooser("At", curves, settingOf, show(scriptOf));
  }

  const span = (values) => Math.max(...values) / Math.min(...values);
  const isWide = (values, ratio) => values.every((value) => value > 0) && span(values) >= ratio;

  // The ticks are the values that were swept.
  function sweptAxis(title, values) {
    const distinct = [...new Set(values)];
    if (distinct.some((value) => typeof value === "string")) {
      const labels = distinct.map(String);
      return { type: "category", labels, offset: true, title: { display: true, text: title } };
    }
    distinct.sort((left, right) => left - right);
    return Charts.axis(title, Format.number, {
      type: isWide(distinct, 8) ? "logarithmic" : "linear",
      min: distinct[0],
      max: distinct.at(-1),
      ticks: { callback: Format.number, maxRotation: 0 },
      afterBuildTicks: (axis) => (axis.ticks = distinct.map((value) => ({ value }))),
    });
  }

  // Bytes are spelled in powers of 1,024, so their ticks are powers of 2.
  function figureAxis(format, values) {
    const base = format === Format.bytes ? 2 : 10;
    const tick = (value) => format(value).replace(".0 ", " ");
    if (format === Format.percent || values.length === 0 || !isWide(values, 40)) {
      const axis = Charts.axis("", tick, { beginAtZero: true });
      if (base === 2) axis.ticks.stepSize = 2 ** Math.ceil(Math.log2(Math.max(...values, 6) / 6));
      return axis;
    }
    const power = (value) => Math.log2(value) / Math.log2(base);
    const lowest = Math.floor(power(Math.min(...values)));
    const stride = Math.ceil((power(Math.max(...values)) - lowest) / 7);
    const ticks = [{ value: base ** lowest }];
    while (ticks.at(-1).value < Math.max(...values)) {
      ticks.push({ value: base ** (lowest + stride * ticks.length) });
    }
    return Charts.axis("", format, {
      type: "logarithmic",
      min: ticks[0].value,
      max: ticks.at(-1).value,
      ticks: { callback: tick, autoSkip: false },
      afterBuildTicks: (axis) => (axis.ticks = ticks),
    });
  }

  // A series is {name, colour, points} and may be `dashed`, or `loose` for marks without a line.
  // A point is {x, y} and may have a `mark` (a point style of Chart.js) and a `remark`.
  function dataSet({ name, colour, points, dashed, loose }) {
    return {
      label: name,
      data: points,
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: 2,
      borderDash: dashed ? [6, 4] : [],
      showLine: !loose,
      clip: 8,
      pointStyle: points.map((point) => point.mark ?? "circle"),
      pointRadius: points.map((point) => (point.mark ? 5.5 : dashed ? 0 : 3)),
      pointHitRadius: 6,
      segment: {
        borderWidth: ({ p1DataIndex }) => (points[p1DataIndex].endsFlip ? 6 : undefined),
      },
    };
  }

  function plot(title, xTitle, format, series) {
    const points = series.flatMap((one) => one.points);
    const label = ({ dataset, raw }) =>
      [`${dataset.label}: ${format(raw.y)}`, raw.remark].filter(Boolean).join(", ");
    const options = {
      scales: {
        x: sweptAxis(xTitle, points.map((point) => point.x)),
        y: figureAxis(format, points.map((point) => point.y).filter(Number.isFinite)),
      },
      plugins: {
        legend: { display: false },
        tooltip: { callbacks: { title: ([{ raw }]) => `${xTitle} ${raw.x}`, label } },
      },
    };
    // A speed-up is read against the diagonal, so it needs the same kind of scale as the ranks.
    if (format === Format.ratio && options.scales.x.type === "logarithmic") {
      options.scales.y = sweptAxis("", [
        ...series.filter((one) => one.dashed).flatMap((one) => one.points.map(({ y }) => y)),
        2 ** Math.floor(Math.log2(Math.min(...points.map(({ y }) => y)))),
        2 ** Math.ceil(Math.log2(Math.max(...points.map(({ y }) => y)))),
      ]);
    }
    const configuration = { type: "line", data: { datasets: series.map(dataSet) }, options };
    return element("div", element("h3", title),
      Charts.chart(configuration, { label: `${title} against ${xTitle}`, height: 280 }));
  }

  const row = (...plots) => element("div.plots", plots);

  return { chooser, withLines, plot, row };
})();
