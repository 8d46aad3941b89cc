#pragma once

#include "core/buffer.hpp"

namespace ampsim {

// Row numbers, in any order and with repeats.
using Selection = Buffer<uint32_t>;

// One byte a row, each 0 or 1.
using Flags = Buffer<uint8_t>;

// first, first + 1, ...
Selection consecutive_rows(size_t first, size_t count);

// The rows whose flag is 1, or 0, in order.
Selection rows_with_flag(const uint8_t* flags, size_t count);
Selection rows_without_flag(const uint8_t* flags, size_t count);

size_t count_flags(const uint8_t* flags, size_t count);

template <class Element>
Buffer<Element> gather(const Element* __restrict values, const Selection& rows) {
  Buffer<Element> gathered(rows.size());
  Element* __restrict target = gathered.data();
  const uint32_t* __restrict row = rows.data();
  const size_t count = rows.size();
#pragma GCC unroll 8
  for (size_t index = 0; index < count; ++index) target[index] = values[row[index]];
  return gathered;
}

}  // namespace ampsim
