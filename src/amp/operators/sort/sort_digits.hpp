#pragma once

#include <bit>
#include <deque>

#include "core/batch.hpp"

namespace ampsim::amp {

// Negative numbers order the other way round from their bits. Adding zero turns -0 into 0.
inline int64_t ordered_bits(double value) {
  const auto bits = std::bit_cast<int64_t>(value + 0.0);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

Vector ordered_floats(const Vector& floats);

struct SortColumn {
  Vector values;
  Collation collation = Collation::Binary;
  bool descending = false;
  bool nulls_first = true;
};

// Spells each row's sort key as a string of bits that compares as the key does, and hands that
// string out one digit at a time. Later digits are worked out only for the rows that still tie.
class SortDigits {
 public:
  // A digit takes the top `digit_bits` of a word.
  SortDigits(std::span<const SortColumn> columns, int digit_bits);

  bool done() const { return parts_.empty() && columns_.empty(); }
  // The next digit of each of `rows`, which must be among the rows of the last call.
  Buffer<uint64_t> next(const Selection& rows);

 private:
  // A stretch of the key: the low bits of `values - least`, or for text the bytes from `offset` on.
  struct Part {
    Vector values;
    bool descending = false;
    int64_t least = 0;
    int bits = 0;
    Collation collation = Collation::Binary;
    size_t offset = 0;
  };

  void expand(const SortColumn& column);
  void add_integers(const Vector& values, bool descending);
  void add_text(const SortColumn& column);

  std::span<const SortColumn> columns_;  // Not yet turned into parts.
  std::deque<Part> parts_;
  int digit_bits_;
};

}  // namespace ampsim::amp
