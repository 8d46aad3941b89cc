#include "amp/operators/keys/key_equality.hpp"

#include "core/kernel.hpp"
#include "core/text.hpp"
#include "core/text_words.hpp"

namespace ampsim::amp {
namespace {

bool same_bytes(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  uint64_t difference = 0;
  size_t done = 0;
  const auto next = [&] { return load_word(left.data() + done) ^ load_word(right.data() + done); };
  for (; done + kWordBytes < left.size(); done += kWordBytes) difference |= next();
  return (difference | (next() & first_bytes_mask(left.size() - done))) == 0;
}

void compare_strings(const Vector& left, const Vector& right, Collation collation,
                     uint8_t* __restrict differ) {
  for (size_t first = 0; first < left.size(); first += kBatchRows) {
    const size_t count = std::min(kBatchRows, left.size() - first);
    const Buffer<std::string_view> lefts = fetch_strings(left.slice(first, count));
    const Buffer<std::string_view> rights = fetch_strings(right.slice(first, count));
    for (size_t row = 0; row < count; ++row) {
      *differ++ = !same_bytes(lefts[row], rights[row]) &&
                  compare_text(lefts[row], rights[row], collation) != 0;
    }
  }
}

template <class Element>
AMPSIM_KERNEL void compare_numbers(const Element* left, const Element* right, size_t count,
                                   uint8_t* __restrict differ) {
  for (size_t row = 0; row < count; ++row) differ[row] = left[row] != right[row];
}

AMPSIM_KERNEL void compare_nulls(const uint8_t* left, const uint8_t* right, size_t count,
                                 uint8_t* __restrict differ) {
  for (size_t row = 0; row < count; ++row) {
    differ[row] = (left[row] ^ right[row]) | (differ[row] & (left[row] ^ 1));
  }
}

Flags nulls_of(const Vector& column) {
  return column.may_have_nulls() ? column.nulls() : Flags(column.size(), 0);
}

Flags differing_values(const Vector& left, const Vector& right, Collation collation) {
  const size_t count = left.size();
  Flags differ(count);
  if (left.is_text()) {
    compare_strings(left, right, collation, differ.data());
  } else {
    const Layout layout = std::max(left.layout(), right.layout());
    const Vector others = right.in_layout(layout);
    left.in_layout(layout).visit([&](const auto* values) {
      compare_numbers(values, others.data<ElementOf<decltype(values)>>(), count, differ.data());
    });
  }
  if (left.may_have_nulls() || right.may_have_nulls()) {
    compare_nulls(nulls_of(left).data(), nulls_of(right).data(), count, differ.data());
  }
  return differ;
}

}  // namespace

Flags differing_keys(const Batch& left, const Batch& right, std::span<const Type> types) {
  Flags differ;
  for (size_t index = 0; index < types.size(); ++index) {
    differ = either_null(differ, differing_values(left.column(index), right.column(index),
                                                  types[index].collation()));
  }
  return differ;
}

}  // namespace ampsim::amp
