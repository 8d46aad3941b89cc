#include "expr/evaluation/truth.hpp"

#include "core/kernel.hpp"

namespace ampsim::expr {
namespace {

AMPSIM_KERNEL void intersect(const uint8_t* left, uint8_t invert_left, const uint8_t* right,
                             uint8_t invert_right, uint8_t* __restrict results, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    results[row] = (left[row] ^ invert_left) & (right[row] ^ invert_right);
  }
}

Flags intersection(const Flags& left, bool invert_left, const Flags& right, bool invert_right) {
  Flags results(left.size());
  intersect(left.data(), invert_left, right.data(), invert_right, results.data(), results.size());
  return results;
}

}  // namespace

Vector constant_truth(bool holds, size_t rows) {
  return Vector(Flags(rows, holds), {holds, holds});
}

bool is_always(const Vector& condition, bool wanted) {
  return !condition.may_have_nulls() && condition.range().min == wanted &&
         condition.range().max == wanted;
}

Flags flags_where(const Vector& condition, bool wanted) {
  const Flags values = condition.elements<uint8_t>();
  if (condition.may_have_nulls()) return intersection(values, !wanted, condition.nulls(), true);
  return wanted ? values : inverse(values);
}

Flags both(const Flags& left, const Flags& right) {
  return intersection(left, false, right, false);
}

Flags either(const Flags& left, const Flags& right) {
  return either_null(left, right);
}

Flags inverse(const Flags& flags) {
  return intersection(flags, true, flags, true);
}

Vector negated(const Vector& condition) {
  const Range range{condition.range().max < 1, condition.range().min < 1};
  return Vector(inverse(condition.elements<uint8_t>()), range).with_nulls(condition.nulls());
}

}  // namespace ampsim::expr
