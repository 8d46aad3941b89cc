"use strict";

// Building elements. A string is always made a text node, so data is never read as markup.
const Dom = (() => {
  const isShown = (child) => child !== null && child !== undefined && child !== false;

  // Children may be nested arrays, in which null, undefined and false are left out.
  function fill(parent, ...children) {
    parent.replaceChildren();
    for (const child of children.flat(Infinity).filter(isShown)) parent.append(child);
    return parent;
  }

  function make(node, classes, parts) {
    const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (name === "style") Object.assign(node.style, value);
      else if (isShown(value)) node.setAttribute(name, value === true ? "" : value);
    }
    if (classes.length > 0) node.classList.add(...classes);
    return fill(node, parts);
  }

  // element("a.quiet", {href, onclick, style: {width}}, "text", child). Attributes are optional.
  function element(selector, ...parts) {
    const [tag, ...classes] = selector.split(".");
    return make(document.createElement(tag), classes, parts);
  }

  function svg(selector, ...parts) {
    const [tag, ...classes] = selector.split(".");
    return make(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
  }

  // A titled box. `note` says how to read it, and may be null.
  function card(title, note, ...children) {
    return element("section.card", element("h2", title), note && element("p.note", note), children);
  }

  // A row of headline figures, each {label, value, note, tone}. A tone is "good", "warn" or "bad".
  function tiles(figures) {
    const tile = ({ label, value, note, tone }) =>
      element(
        "div",
        { class: tone },
        element("dt", label),
        element("dd", value),
        note && element("dd.note", note),
      );
    return element("dl.tiles", figures.filter(isShown).map(tile));
  }

  // Labelled values, each [label, value]. Those without a value are left out.
  function facts(pairs) {
    const known = pairs.filter(([, value]) => isShown(value) && value !== "");
    return element(
      "dl.facts",
      known.map(([label, value]) => element("div", element("dt", label), element("dd", value))),
    );
  }

  const badge = (text, tone) => element("span.badge", { class: tone }, text);

  return { fill, element, svg, card, tiles, facts, badge };
})();

const { element } = Dom;
