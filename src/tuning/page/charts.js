"use strict";

// Chart.js in the colours of the style sheet.
const Charts = (() => {
  const colour = (name) =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const palette = [1, 2, 3, 4, 5, 6].map((number) => colour(`series-${number}`));

  Object.assign(Chart.defaults, {
    animation: false,
    maintainAspectRatio: false,
    color: colour("quiet"),
    borderColor: colour("rule"),
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.plugins.legend.labels.boxWidth = 12;

  // An element that draws a Chart.js configuration. `label` describes it for a screen reader.
  // Data sets without colours of their own get the palette's.
  function chart(configuration, { label, height = 260 }) {
    configuration.data.datasets.forEach((set, index) => {
      set.borderColor ??= set.backgroundColor ?? palette[index % palette.length];
      set.backgroundColor ??= set.borderColor;
    });
    const canvas = element("canvas", { role: "img", "aria-label": label });
    const box = element("div.chart", { style: { height: `${height}px` } }, canvas);
    new Chart(canvas, configuration);
    return box;
  }

  // A scale with a title, whose ticks `format` spells.
  function axis(title, format, more = {}) {
    const ticks = { callback: (value) => format(value), maxTicksLimit: 8 };
    return { title: { display: Boolean(title), text: title }, ticks, ...more };
  }

  function releaseRemoved() {
    for (const made of Object.values(Chart.instances)) {
      if (!made.canvas.isConnected) made.destroy();
    }
  }

  return { colour, palette, chart, axis, releaseRemoved };
})();
