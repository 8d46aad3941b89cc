"use strict";

// Which statements the options of an address choose.
const Filters = (() => {
  const UNITS = {
    seconds: { "": 1, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, min: 60, h: 3600 },
    bytes: { "": 1, b: 1, kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30, tb: 2 ** 40 },
    count: { "": 1, k: 1e3, m: 1e6, b: 1e9 },
    percent: { "": 1, "%": 1 },
    number: { "": 1 },
  };

  // Of "50 ms", "2GB" or "1,500". NaN for what is not a quantity of that unit.
  function quantity(text, unit) {
    const parts = text
      .toLowerCase()
      .replace(/\s|,(?=\d{3})/g, "")
      .match(/^(\d*\.?\d+)(\D*)$/);
    return parts ? Number(parts[1]) * UNITS[unit][parts[2]] : NaN;
  }

  // Finds the text anywhere, whatever its case and spacing. As in LIKE, % stands for anything.
  function searchFor(text) {
    const escape = (part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
    const parts = text
      .trim()
      .split("%")
      .map((part) => new RegExp(escape(part), "gi"));
    return (subject) => {
      let from = 0;
      return parts.every((part) => {
        part.lastIndex = from;
        const isFound = part.test(subject);
        from = part.lastIndex;
        return isFound;
      });
    };
  }

  // A whole name, with or without its database, wins over the names that only contain it.
  function objectsNamed(text) {
    const name = text.trim().toLowerCase();
    const exact = Log.objects.filter((object) =>
      `.${object.name.toLowerCase()}`.endsWith(`.${name}`),
    );
    const isIn = searchFor(text);
    return new Set(exact.length > 0 ? exact : Log.objects.filter((object) => isIn(object.name)));
  }

  // "direct" leaves out a table whose rows came from a join index. A number is one of its indexes.
  function usesObject(text, way = "") {
    const objects = objectsNamed(text);
    const isWay = (use) => {
      if (way === "read") return Log.isRead(use);
      if (way === "direct") return use.way !== "join index";
      return ["", use.way, String(use.index)].includes(way);
    };
    return (statement) => statement.uses.some((use) => objects.has(use.object) && isWay(use));
  }

  function hasOutcome(outcome) {
    if (outcome === "failed") return (statement) => statement.error_code !== 0;
    if (outcome === "findings") return (statement) => statement.findings.length > 0;
    return (statement) => statement.error_code === Number(outcome);
  }

  const searchIn = (key) => (text) => {
    const isIn = searchFor(text);
    return (statement) => isIn(statement[key]);
  };
  const equalIn = (key) => (text) => (statement) => String(statement[key]) === text.trim();
  const instant = (text) => Date.parse(`${text}Z`);

  // For each option, what makes a test of a statement from its value.
  const TESTS = new Map(
    Object.entries({
      sql: searchIn("sql"),
      band: searchIn("band"),
      user: equalIn("user"),
      type: equalIn("type"),
      session: equalIn("session"),
      id: equalIn("id"),
      pattern: equalIn("pattern"),
      outcome: hasOutcome,
      object: (text, options) => usesObject(text, options.way),
      from: (text) => (statement) => statement.start_ms >= instant(text),
      // The whole of the last second counts.
      to: (text) => (statement) => statement.start_ms < instant(text) + 1000,
      async plan(text) {
        const [isIn, plans] = [searchFor(text), await Log.plans()];
        return (statement) => plans[statement.position].some(isIn);
      },
    }),
  );

  function testFor(key, text, options) {
    if (key.startsWith("band.")) {
      return (statement) => statement.variables.get(key.slice("band.".length)) === text;
    }
    const figure = Columns.figures.find((column) => key === `least.${column.key}`);
    if (!figure) return TESTS.get(key)?.(text, options);
    const least = quantity(text, figure.unit);
    return Number.isNaN(least) ? null : (statement) => statement[figure.key] >= least;
  }

  // The options that choose statements, without those that only say how to show them.
  function among(options) {
    const isFilter = (key) => TESTS.has(key) || key === "way" || /^(band|least)\./.test(key);
    return Object.fromEntries(Object.entries(options).filter(([key]) => isFilter(key)));
  }

  async function apply(options) {
    const made = Object.entries(options).map(([key, text]) => testFor(key, text, options));
    const tests = (await Promise.all(made)).filter(Boolean);
    return Log.statements.filter((statement) => tests.every((test) => test(statement)));
  }

  return { quantity, searchFor, among, apply };
})();
