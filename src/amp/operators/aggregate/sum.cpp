#include <array>
#include <cmath>

#include "amp/operators/aggregate/accumulator.hpp"
#include "amp/operators/rows.hpp"
#include "core/error.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

// With so few groups, neighbouring rows often add to the same sum, and each would wait for the
// last one's store. They take turns among several copies of the sums instead.
constexpr size_t kFewGroups = 64;
constexpr size_t kCopies = 4;
constexpr size_t kCachedSums = 1 << 16;

// Summing these counts rows.
struct Ones {
  int64_t operator[](size_t /*row*/) const { return 1; }
};

template <class Values>
AMPSIM_KERNEL int64_t sum_all(Values values, size_t count) {
  int64_t sum = 0;
  for (size_t row = 0; row < count; ++row) sum += values[row];
  return sum;
}

template <class Values, class Sum>
void add_each_row(Values values, const Grouping& grouping, Sum* __restrict sums) {
  const uint32_t* groups = grouping.group_of_row.data();
  const size_t count = grouping.rows;
  size_t row = 0;
  for (; grouping.group_count > kCachedSums && row + kPrefetchDistance < count; ++row) {
    __builtin_prefetch(&sums[groups[row + kPrefetchDistance]]);
    sums[groups[row]] += values[row];
  }
#pragma GCC unroll 4
  for (; row < count; ++row) sums[groups[row]] += values[row];
}

template <class Values, class Sum>
void add_in_turns(Values values, const Grouping& grouping, Sum* __restrict sums) {
  std::array<std::array<int64_t, kFewGroups>, kCopies> copies{};
  const uint32_t* groups = grouping.group_of_row.data();
  const size_t count = grouping.rows;
  size_t row = 0;
  for (; row + kCopies <= count; row += kCopies) {
    for (size_t copy = 0; copy < kCopies; ++copy) {
      copies[copy][groups[row + copy]] += values[row + copy];
    }
  }
  for (; row < count; ++row) copies[0][groups[row]] += values[row];
  for (const auto& copy : copies) {
    for (size_t group = 0; group < grouping.group_count; ++group) sums[group] += copy[group];
  }
}

// For values whose sum over this batch fits 64 bits.
template <class Values, class Sum>
void add_small_values(Values values, const Grouping& grouping, Sum* sums) {
  if (grouping.group_count == 1) {
    sums[0] += sum_all(values, grouping.rows);
  } else if (grouping.group_count <= kFewGroups && grouping.rows > kCopies * kFewGroups) {
    add_in_turns(values, grouping, sums);
  } else {
    add_each_row(values, grouping, sums);
  }
}

// Strictly in the order of the rows.
template <class Element, class Sum, class Add>
void add_in_order(const Element* values, const Grouping& grouping, Sum* __restrict sums, Add add) {
  const size_t count = grouping.rows;
  if (grouping.group_count == 1) {
    Sum sum = sums[0];
    for (size_t row = 0; row < count; ++row) sum = add(sum, values[row]);
    sums[0] = sum;
    return;
  }
  const uint32_t* groups = grouping.group_of_row.data();
  for (size_t row = 0; row < count; ++row) sums[groups[row]] = add(sums[groups[row]], values[row]);
}

// Sums in 64 bits for as long as the values' ranges prove that safe.
class ExactSum final : public Accumulator {
 public:
  void add(const Vector& given, const Grouping& grouping) override {
    const size_t rows = grouping.rows;
    const bool is_loose = sum_bound(given, rows) > (INT64_MAX >> 12);
    const Vector values = is_loose ? given.with_tight_range() : given;
    const UnsignedInt128 batch_bound = sum_bound(values, rows);
    const bool was_narrow = bound_ <= INT64_MAX;
    bound_ += batch_bound;
    has_wide_values_ |= rows > 0 && values.layout() == Layout::Int128;

    if (bound_ <= INT64_MAX) return add_small(values, grouping, narrow_);
    if (was_narrow) wide_ = widen(std::move(narrow_));
    if (batch_bound <= INT64_MAX && !has_wide_values_) return add_small(values, grouping, wide_);
    wide_.resize(grouping.group_count, 0);
    add_in_order(values.elements<Int128>().data(), grouping, wide_.data(),
                 [](Int128 sum, Int128 value) { return checked_add(sum, value); });
  }

  Vector finish() override {
    return checked_sums(bound_ <= INT64_MAX ? Vector(narrow_.finish()) : Vector(wide_.finish()));
  }

 private:
  template <class Sum>
  static void add_small(const Vector& values, const Grouping& grouping, GrowingBuffer<Sum>& sums) {
    sums.resize(grouping.group_count, 0);
    values.visit_narrow([&](const auto* small) { add_small_values(small, grouping, sums.data()); });
  }

  UnsignedInt128 bound_ = 0;
  bool has_wide_values_ = false;
  GrowingBuffer<int64_t> narrow_;
  GrowingBuffer<Int128> wide_;
};

class FloatSum final : public Accumulator {
 public:
  void add(const Vector& values, const Grouping& grouping) override {
    sums_.resize(grouping.group_count, 0);
    add_in_order(values.data<double>(), grouping, sums_.data(), std::plus<>());
  }

  Vector finish() override { return checked_sums(Vector(sums_.finish())); }

 private:
  GrowingBuffer<double> sums_;
};

bool fits_decimal(Int128 sum) {
  constexpr Int128 kLimit = Int128{10'000'000'000'000'000'000ULL} * 10'000'000'000'000'000'000ULL;
  return -kLimit < sum && sum < kLimit;
}

}  // namespace

AccumulatorPointer make_sum(const Type& type) {
  if (type.representation() == Representation::Float) return std::make_unique<FloatSum>();
  return std::make_unique<ExactSum>();
}

void count_group_rows(const Grouping& grouping, GrowingBuffer<int64_t>& counts) {
  counts.resize(grouping.group_count, 0);
  add_small_values(Ones(), grouping, counts.data());
}

UnsignedInt128 sum_bound(const Vector& values, size_t rows) {
  const Range range = values.layout() == Layout::Int128 ? Range() : values.range();
  return static_cast<UnsignedInt128>(std::max(-Int128{range.min}, Int128{range.max})) * rows;
}

Vector checked_sums(const Vector& sums) {
  const auto all_are = [&](const auto* first, auto valid) {
    if (!std::all_of(first, first + sums.size(), valid)) fail_sum_overflow();
  };
  if (sums.layout() == Layout::Int128) all_are(sums.data<Int128>(), fits_decimal);
  if (sums.layout() == Layout::Float) {
    all_are(sums.data<double>(), [](double sum) { return std::isfinite(sum); });
  }
  return sums.narrowed();
}

void fail_sum_overflow() {
  fail(ErrorCode::NumericOverflow, "Numeric overflow occurred during computation of a sum.");
}

}  // namespace ampsim::amp
