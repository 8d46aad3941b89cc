#pragma once

#include <string_view>

// A spreadsheet runs a CSV cell such as =1+1 as a formula, but shows '=1+1 as text. CSV output
// adds that apostrophe and `load` takes it off. Text that already looks guarded gets one more, so
// the two are exact inverses.
namespace ampsim::formats {

inline constexpr char kFormulaGuard = '\'';

bool needs_formula_guard(std::string_view text);

inline std::string_view without_formula_guard(std::string_view text) {
  const bool guarded = text.starts_with(kFormulaGuard) && needs_formula_guard(text.substr(1));
  return text.substr(guarded ? 1 : 0);
}

}  // namespace ampsim::formats
