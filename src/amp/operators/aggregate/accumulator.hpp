#pragma once

#include <memory>

#include "core/vector.hpp"

namespace ampsim::amp {

// The groups that a batch's rows belong to.
struct Grouping {
  size_t rows = 0;
  size_t group_count = 0;  // Of all batches so far.
  Selection group_of_row;  // Not read while there is only one group.
};

// One running figure for each group. It never sees a NULL, and what it gives for a group without
// values is arbitrary.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  virtual void add(const Vector& values, const Grouping& grouping) = 0;
  virtual Vector finish() = 0;
};

using AccumulatorPointer = std::unique_ptr<Accumulator>;

AccumulatorPointer make_sum(const Type& type);
AccumulatorPointer make_least(const Type& type);
AccumulatorPointer make_greatest(const Type& type);

// Adds each group's number of rows to `counts`, which grows to fit.
void count_group_rows(const Grouping& grouping, GrowingBuffer<int64_t>& counts);

// No sum of `rows` such values is further from zero. Past INT64_MAX, summing needs Int128.
UnsignedInt128 sum_bound(const Vector& values, size_t rows);

// Fail with error 2616 if a sum has left its type's range. Exact sums end as narrow as they can.
Vector checked_sums(const Vector& sums);
[[noreturn]] void fail_sum_overflow();

inline Int128 checked_add(Int128 left, Int128 right) {
  Int128 sum = 0;
  if (__builtin_add_overflow(left, right, &sum)) fail_sum_overflow();
  return sum;
}

// Moves 64-bit figures into 128 bits.
inline GrowingBuffer<Int128> widen(GrowingBuffer<int64_t> narrow) {
  GrowingBuffer<Int128> wide;
  std::copy_n(narrow.data(), narrow.size(), wide.extend(narrow.size()));
  return wide;
}

}  // namespace ampsim::amp
