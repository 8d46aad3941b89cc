#include "expr/evaluation/integer_set.hpp"

#include <bit>

#include "core/kernel.hpp"
#include "core/row_hash.hpp"
#include "expr/evaluation/truth.hpp"

namespace ampsim::expr {
namespace {

// A vectorised pass costs about a tenth of a table look-up for each row.
constexpr size_t kMostRuns = 6;
// A table may be as large as the hash table that it replaces, or else fit the nearest cache.
constexpr size_t kTableBytesPerMember = 32;
constexpr size_t kSmallTableBytes = 16 << 10;

// One unsigned comparison tests both bounds.
template <class Unsigned>
AMPSIM_KERNEL void test_span(const Unsigned* values, Unsigned first, Unsigned span,
                             uint8_t* __restrict flags, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    flags[row] = static_cast<Unsigned>(values[row] - first) <= span;
  }
}

}  // namespace

Vector within(const Vector& values, Limits limits) {
  const size_t rows = values.size();
  if (values.layout() == Layout::Int128) {
    Flags flags(rows);
    for (size_t row = 0; row < rows; ++row) flags[row] = limits.contain(values.data<Int128>()[row]);
    return Vector::of_flags(flags);
  }
  const Limits present{values.range().min, values.range().max};
  if (limits.contain(present)) return constant_truth(true, rows);
  limits = {std::max(limits.min, present.min), std::min(limits.max, present.max)};
  if (limits.min > limits.max) return constant_truth(false, rows);
  Flags flags(rows);
  with_narrow_element(values.layout(), [&](auto* tag) {
    using Unsigned = std::make_unsigned_t<ElementOf<decltype(tag)>>;
    test_span(values.data<Unsigned>(), static_cast<Unsigned>(limits.min),
              static_cast<Unsigned>(limits.max - limits.min), flags.data(), rows);
  });
  return Vector::of_flags(flags);
}

IntegerSet::IntegerSet(std::vector<Int128> members) : members_(std::move(members)) {
  std::sort(members_.begin(), members_.end());
  for (const Int128 member : members_) {
    if (!runs_.empty() && member <= runs_.back().max + 1) {
      runs_.back().max = member;
    } else if (runs_.size() <= kMostRuns) {
      runs_.push_back({member, member});
    }
  }
  if (runs_.size() <= kMostRuns) return;
  const Limits extent{members_.front(), members_.back()};
  if (!kLimitsOf64Bits.contain(extent)) return;
  if (extent.max - extent.min <
      std::max(kSmallTableBytes, kTableBytesPerMember * members_.size())) {
    build_table();
  } else {
    build_hash_table();
  }
}

void IntegerSet::build_table() {
  table_ = Flags(static_cast<size_t>(members_.back() - members_.front()) + 2, 0);
  for (const Int128 member : members_) table_[static_cast<size_t>(member - members_.front())] = 1;
}

void IntegerSet::build_hash_table() {
  const auto free_slot = static_cast<int64_t>(members_.front());
  slots_.assign(std::bit_ceil(4 * members_.size()), free_slot);
  slot_shift_ = 64 - std::countr_zero(slots_.size());
  for (const Int128 wide : members_) {
    const auto member = static_cast<int64_t>(wide);
    size_t slot = hash_integer(member) >> slot_shift_;
    while (slots_[slot] != free_slot && slots_[slot] != member)
      slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = member;
  }
}

Vector IntegerSet::contains(const Vector& values) const {
  if (runs_.size() <= kMostRuns) return in_runs(values);
  if (values.layout() == Layout::Int128) return Vector::of_flags(in_members(values));
  if (!table_.empty()) return Vector::of_flags(in_table(values));
  return Vector::of_flags(slots_.empty() ? in_members(values) : in_hash_table(values));
}

Vector IntegerSet::in_runs(const Vector& values) const {
  if (runs_.empty()) return constant_truth(false, values.size());
  Vector found = within(values, runs_.front());
  for (const Limits& run : std::span(runs_).subspan(1)) {
    found = Vector::of_flags(
        either(found.elements<uint8_t>(), within(values, run).elements<uint8_t>()));
  }
  return found;
}

Flags IntegerSet::in_table(const Vector& values) const {
  Flags flags(values.size());
  values.visit_narrow([first = static_cast<uint64_t>(members_.front()), table = table_.data(),
                       outside = uint64_t{table_.size() - 1}, found = flags.data(),
                       rows = values.size()](const auto* elements) {
    for (size_t row = 0; row < rows; ++row) {
      found[row] = table[std::min(static_cast<uint64_t>(elements[row]) - first, outside)];
    }
  });
  return flags;
}

Flags IntegerSet::in_hash_table(const Vector& values) const {
  const auto free_slot = static_cast<int64_t>(members_.front());
  const Buffer<int64_t> elements = values.elements<int64_t>();
  Flags flags(values.size());
  for (size_t row = 0; row < values.size(); ++row) {
    const int64_t value = elements[row];
    size_t slot = hash_integer(value) >> slot_shift_;
    while (slots_[slot] != free_slot && slots_[slot] != value)
      slot = (slot + 1) & (slots_.size() - 1);
    flags[row] = slots_[slot] == value;
  }
  return flags;
}

Flags IntegerSet::in_members(const Vector& values) const {
  const Buffer<Int128> elements = values.elements<Int128>();
  Flags flags(values.size());
  for (size_t row = 0; row < values.size(); ++row) {
    flags[row] = std::binary_search(members_.begin(), members_.end(), elements[row]);
  }
  return flags;
}

}  // namespace ampsim::expr
