#include "amp/storage/writing/row_comparison.hpp"

#include "core/kernel.hpp"
#include "core/text.hpp"

namespace ampsim::amp {
namespace {

template <class Element>
AMPSIM_KERNEL void compare_numbers(const Element* left, const Element* right,
                                   uint8_t* __restrict equal, size_t count) {
  for (size_t row = 0; row < count; ++row) equal[row] = left[row] == right[row];
}

Flags equal_values(const Vector& left, const Vector& right, const Type& type) {
  Flags equal(left.size());
  if (left.is_text()) {
    const TextReader left_text(left);
    const TextReader right_text(right);
    const Collation collation = type.collation();
    for (size_t row = 0; row < equal.size(); ++row) {
      equal[row] = equal_text(left_text[row], right_text[row], collation);
    }
  } else {
    with_element(std::max(left.layout(), right.layout()), [&](auto* tag) {
      using Element = ElementOf<decltype(tag)>;
      compare_numbers(left.elements<Element>().data(), right.elements<Element>().data(),
                      equal.data(), equal.size());
    });
  }
  if (left.may_have_nulls() || right.may_have_nulls()) {
    for (size_t row = 0; row < equal.size(); ++row) {
      const int nulls = int{left.is_null(row)} + int{right.is_null(row)};
      equal[row] = nulls == 0 ? equal[row] : nulls == 2;
    }
  }
  return equal;
}

}  // namespace

RowPairs equal_pairs(RowPairs pairs, const RowSource& left, const RowSource& right,
                     std::span<const uint32_t> columns, std::span<const Type> types) {
  for (const uint32_t column : columns) {
    if (pairs.size() == 0) break;
    const Flags equal =
        equal_values(left(column, pairs.left), right(column, pairs.right), types[column]);
    const Selection kept = rows_with_flag(equal.data(), equal.size());
    pairs = {gather(pairs.left.data(), kept), gather(pairs.right.data(), kept)};
  }
  return pairs;
}

}  // namespace ampsim::amp
