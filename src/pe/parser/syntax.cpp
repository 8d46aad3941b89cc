#include "pe/parser/syntax.hpp"

namespace ampsim::pe::syntax {

Type TypeDescription::applied_to(Type base, bool case_specific_by_default) const {
  if (base.is_character()) {
    base.unicode = unicode.value_or(base.unicode);
    base.case_specific = case_specific.value_or(case_specific_by_default);
  }
  return base;
}

}  // namespace ampsim::pe::syntax
