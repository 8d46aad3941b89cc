"use strict";

// Quantities for people to read, in the units of the command line. An unknown one is a dash.
const Format = (() => {
  const known = (spell) => (value) => (Number.isFinite(value) ? spell(value) : "–");
  const spelling = (options) => new Intl.NumberFormat("en-US", options).format;

  const count = known(spelling({ maximumFractionDigits: 0 }));
  const threeDigits = spelling({ maximumSignificantDigits: 3 });
  // 0.0123, 12.3, 1,234
  const number = known((value) => (Math.abs(value) < 100 ? threeDigits(value) : count(value)));
  // 1.23M
  const compact = known(spelling({ notation: "compact", maximumSignificantDigits: 3 }));
  // Of a number from 0 to 100.
  const percent = known((value) => `${value.toFixed(value > 99 && value < 99.95 ? 1 : 0)}%`);
  const ratio = (value) => (value === Infinity ? "∞" : known((x) => `${number(x)}×`)(value));

  const bytes = known((value) => {
    const units = ["B", "KB", "MB", "GB", "TB"];
    const unit = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), units.length - 1);
    return `${(value / 1024 ** unit).toFixed(unit === 0 ? 0 : 1)} ${units[unit]}`;
  });

  const seconds = known((value) => {
    if (value === 0) return "0";
    if (value < 1e-4) return `${number(value * 1e6)} µs`;
    return value < 1 ? `${number(value * 1e3)} ms` : `${number(value)} s`;
  });

  // "1 row", "2,000 rows"
  const counted = (value, noun, plural = `${noun}s`) =>
    `${count(value)} ${count(value) === "1" ? noun : plural}`;

  // Of milliseconds since 1970: "2024-03-01 14:05:09".
  const time = known((value) => new Date(value).toISOString().slice(0, 19).replace("T", " "));

  return { count, number, compact, percent, ratio, bytes, seconds, counted, time };
})();
