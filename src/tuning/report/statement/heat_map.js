"use strict";

// A row for each step and a cell for each AMP. Where there are more AMPs than cells, a cell shows
// the busiest of its AMPs, so one hot AMP among thousands is as plain as one among four.
const HeatMap = (() => {
  const METERS = {
    cpu: { label: "CPU (measured)", format: Format.seconds },
    read: { label: "Rows read (counted)", format: Format.count },
    kept: { label: "Rows kept (counted)", format: Format.count },
    io: { label: "I/O (counted)", format: Format.count },
    spool: { label: "Spool written (counted)", format: Format.bytes },
  };
  const RAMP = [
    [255, 247, 214],
    [253, 201, 110],
    [240, 122, 48],
    [196, 40, 38],
    [110, 10, 40],
  ];

  function colour(share) {
    const position = Math.min(share, 1) * (RAMP.length - 1);
    const lower = Math.min(Math.floor(position), RAMP.length - 2);
    const mix = (channel, index) =>
      channel + (RAMP[lower + 1][index] - channel) * (position - lower);
    return `rgb(${RAMP[lower].map(mix).map(Math.round).join(" ")})`;
  }

  // The most on any of the AMPs from `first` up to `end`, of a meter stored in groups.
  function mostAmong(meter, groupSize, first, end) {
    const from = Math.max(Math.floor(first / groupSize) - meter.first, 0);
    const to = Math.max(Math.ceil(end / groupSize) - meter.first, 0);
    return Math.max(0, ...meter.cells.slice(from, to));
  }

  const ampsText = (first, end) =>
    end - first === 1 ? `AMP ${first}` : `AMPs ${first} to ${end - 1}`;

  // `peers` are the steps of another statement, with which it shares its colour scale.
  function view(allSteps, ampCount, peers = []) {
    const steps = Steps.numbered(allSteps).filter((step) => step.cpu?.cells);
    if (steps.length === 0) {
      return element("p.note", "The log dropped these figures to stay within log.size.");
    }
    const mostCells = innerWidth < 700 ? 32 : 64;
    const storedSize = Figures.highest(steps, (step) => step.group_size);
    const whole = [0, ampCount];
    const state = { meter: "cpu", scale: "shared", range: whole };
    const map = element("div.heat-map", { class: steps.length <= 6 && "roomy" });
    const hint = element("p.note");
    const zoomOut = element("button", { onclick: () => change({ range: whole }) }, "All AMPs");

    function change(changes) {
      Object.assign(state, changes);
      draw();
    }

    function cellRanges() {
      const [first, end] = state.range;
      let size = storedSize;
      while (size * mostCells < end - first) size *= 2;
      return Array.from({ length: Math.ceil((end - first) / size) }, (_, index) => [
        first + index * size,
        Math.min(first + (index + 1) * size, end),
      ]);
    }

    function row(step, ranges, top, canZoom) {
      const meter = step[state.meter];
      const { format } = METERS[state.meter];
      const cell = (range) => {
        const value = mostAmong(meter, step.group_size, ...range);
        return element("i", {
          title:
            `Step ${step.number}, ${ampsText(...range)}: ` +
            `${range[1] - range[0] > 1 ? "at most " : ""}${format(value)}`,
          style: { background: value > 0 ? colour(value / (top ?? meter.most)) : "" },
          onclick: () => canZoom && change({ range }),
        });
      };
      const busiest = `${format(meter.most)} on AMP ${meter.amp}`;
      const zoomToBusiest = () => {
        change({ range: ranges.find(([, end]) => meter.amp < end) });
        zoomOut.focus();
      };
      return [
        element("span", `${step.number}. ${step.name}`),
        element(
          "div.cells",
          { class: canZoom && "zooms", role: "img", "aria-label": busiest },
          ranges.map(cell),
        ),
        element(
          "span.note.busiest",
          meter.most > 0 && [
            canZoom && state.range === whole
              ? element("button.link", { onclick: zoomToBusiest }, busiest)
              : busiest,
            `, skew ${Format.percent(Figures.skewOf(meter, ampCount))}`,
          ],
        ),
      ];
    }

    function draw() {
      const ranges = cellRanges();
      const size = ranges[0][1] - ranges[0][0];
      const canZoom = size > storedSize;
      const top =
        state.scale === "shared"
          ? Figures.highest([...steps, ...peers], (step) => step[state.meter]?.most)
          : null;
      const ramp = `linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb.join(" ")})`)})`;
      Dom.fill(
        map,
        steps.map((step) => row(step, ranges, top, canZoom)),
        element("span"),
        element(
          "div.axis.note",
          element("span", `AMP ${state.range[0]}`),
          element("span", `AMP ${state.range[1] - 1}`),
        ),
        element(
          "span.note.legend",
          "0",
          element("i", { style: { background: ramp } }),
          top === null ? "the step's most" : METERS[state.meter].format(top),
        ),
      );
      zoomOut.hidden = state.range === whole;
      hint.textContent =
        size === 1
          ? ""
          : `A cell is the busiest of ${size} AMPs. ` +
            (canZoom
              ? "Press one to see them."
              : "A report of this query alone (--query) has every AMP.");
    }

    draw();
    const meters = Object.entries(METERS).map(([name, { label }]) => [name, label]);
    const scales = [
      ["shared", "one for all steps"],
      ["own", "each step's own"],
    ];
    return [
      element(
        "div.toolbar",
        choice("Show", meters, state.meter, (meter) => change({ meter })),
        choice("Scale", scales, state.scale, (scale) => change({ scale })),
        zoomOut,
      ),
      map,
      hint,
    ];
  }

  return { view, mostAmong, ampsText };
})();
