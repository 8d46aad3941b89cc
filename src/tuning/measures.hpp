#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/statement_result.hpp"

namespace ampsim::tuning {

enum class Unit : uint8_t { Seconds, Bytes, Count };

// One of the figures that a comparison shows.
struct Measure {
  std::string_view key;  // In CSV and JSON output, and in a case's must_show.
  std::string_view label;
  std::string_view noun;  // The label inside a sentence.
  std::string_view kind;  // Measured, derived or counted.
  Unit unit;
  double (*of)(const Figures&);

  // As a cell of a result.
  Type type() const;
  Value value(const Figures& figures) const;
  // Rounded, and with its unit.
  std::string readable_text(const Figures& figures) const;
  // Before divided by after. Infinite if only after is zero, and 1 if both are.
  double ratio(const Figures& before, const Figures& after) const;
};

// Sums, but for the peak of spool and of active AMPs.
void add_figures(Figures& total, const Figures& more);

std::string readable_ratio(double ratio);

std::span<const Measure> measures();
// Fails, naming the nearest key, if there is none.
const Measure& find_measure(std::string_view key);

}  // namespace ampsim::tuning
