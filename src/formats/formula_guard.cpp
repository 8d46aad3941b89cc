#include "formats/formula_guard.hpp"

namespace ampsim::formats {

bool needs_formula_guard(std::string_view text) {
  while (text.starts_with(kFormulaGuard)) text.remove_prefix(1);
  if (text.empty()) return false;
  switch (text.front()) {
    case '=':
    case '@':
    case '\t':
    case '\r': return true;
    // A sign alone or before a plain number runs nothing.
    case '+':
    case '-': return text.find_first_not_of("0123456789.", 1) != std::string_view::npos;
    default: return false;
  }
}

}  // namespace ampsim::formats
