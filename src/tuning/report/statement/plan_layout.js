"use strict";

// Puts a plan's steps, and the tables that they read and write, on a grid in which rows flow down.
// A node is {step, number} or {end}. It gets a `row`, a `column` and the nodes that it `feeds`.
function layOutPlan(steps) {
  const nodeOf = (content) => ({ ...content, feeds: [], feeders: [], level: 0, height: 0 });
  const stepNodes = steps.map((step, index) => nodeOf({ step, number: index + 1 }));
  const nodes = []; // Each comes after all that feed it.

  function connect(from, to) {
    from.feeds.push(to);
    to.feeders.push(from);
    to.height = Math.max(to.height, from.height + 1);
  }

  // A spool that a later step fills belongs to a recursion, and has no edge back.
  function connectInput(end, node) {
    if (end.kind === "spool") {
      const earlier = stepNodes.slice(0, node.number - 1);
      for (const writer of earlier) if (writer.step.output.name === end.name) connect(writer, node);
    } else {
      nodes.push(nodeOf({ end, reader: node.step }));
      connect(nodes.at(-1), node);
    }
  }

  for (const node of stepNodes) {
    const { inputs, output } = node.step;
    for (const end of inputs) connectInput(end, node);
    // Older logs do not say what a step read, so their steps are only put in order.
    if (output.kind === "" && node.number > 1) connect(stepNodes[node.number - 2], node);
    nodes.push(node);
    if (output.kind === "table" || output.kind === "answer") {
      nodes.push(nodeOf({ end: output }));
      connect(node, nodes.at(-1));
    }
  }
  for (const node of [...nodes].reverse()) {
    node.level = Figures.highest(node.feeds, (fed) => fed.level + 1);
  }

  // The longest chain goes straight up, and what joins it stands to its right.
  const rows = Figures.highest(nodes, (node) => node.level + 1);
  let below = [];
  for (let level = 0; level < rows; level++) {
    for (const node of below) node.feeders.sort((left, right) => right.height - left.height);
    const wanted =
      level === 0
        ? nodes.map((node) => [node, 0])
        : below.flatMap((fed) => fed.feeders.map((node) => [node, fed.column]));
    below = [];
    for (const [node, column] of wanted) {
      if (node.level !== level || below.includes(node)) continue;
      node.row = rows - 1 - level;
      node.column = Math.max(column, (below.at(-1)?.column ?? -1) + 1);
      below.push(node);
    }
  }
  return { nodes, rows, columns: Figures.highest(nodes, (node) => node.column + 1) };
}
