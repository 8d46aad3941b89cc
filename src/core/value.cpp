#include "core/value.hpp"

#include "core/text.hpp"

namespace ampsim {
namespace {

template <class Number>
int order(Number left, Number right) {
  return (left > right) - (left < right);
}

}  // namespace

int compare_values(const Value& left, const Value& right, const Type& type) {
  if (left.is_null() || right.is_null()) return order(!left.is_null(), !right.is_null());
  switch (type.representation()) {
    case Representation::Integer: return order(left.integer(), right.integer());
    case Representation::Float: return order(left.floating(), right.floating());
    case Representation::Text: return compare_text(left.text(), right.text(), type.collation());
  }
  return 0;
}

}  // namespace ampsim
