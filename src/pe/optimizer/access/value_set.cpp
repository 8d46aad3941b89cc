#include "pe/optimizer/access/value_set.hpp"

#include <algorithm>

#include "expr/values/limits.hpp"

namespace ampsim::pe::optimizer {

ValueSet::ValueSet(const Type& type, std::vector<Range> ranges, bool holds_null)
    : type_(type), holds_null_(holds_null) {
  if (type.representation() == Representation::Integer) {
    // Nothing lies between two neighbours, so every cut is put just below a value of the type.
    const expr::Limits limits = expr::limits_of(type);
    const auto normalise = [&](Cut& cut) {
      const Int128 next = cut.value.is_null() ? (cut.above ? limits.max + 1 : limits.min)
                                              : cut.value.integer() + cut.above;
      cut = {Value::of_integer(std::clamp(next, limits.min, limits.max + 1))};
    };
    for (Range& range : ranges) {
      normalise(range.low);
      normalise(range.high);
    }
  }
  std::erase_if(ranges, [&](const Range& range) { return !precedes(range.low, range.high); });
  std::sort(ranges.begin(), ranges.end(),
            [&](const Range& left, const Range& right) { return precedes(left.low, right.low); });
  for (Range& range : ranges) {
    if (ranges_.empty() || precedes(ranges_.back().high, range.low)) {
      ranges_.push_back(std::move(range));
    } else if (precedes(ranges_.back().high, range.high)) {
      ranges_.back().high = std::move(range.high);
    }
  }
}

bool ValueSet::precedes(const Cut& left, const Cut& right) const {
  const auto zone = [](const Cut& cut) { return !cut.value.is_null() ? 0 : cut.above ? 1 : -1; };
  if (zone(left) != zone(right)) return zone(left) < zone(right);
  const int order = compare_values(left.value, right.value, type_);
  return order != 0 ? order < 0 : !left.above && right.above;
}

ValueSet ValueSet::intersected(const ValueSet& other) const {
  std::vector<Range> shared;
  auto mine = ranges_.begin();
  auto theirs = other.ranges_.begin();
  while (mine != ranges_.end() && theirs != other.ranges_.end()) {
    const Cut& low = precedes(mine->low, theirs->low) ? theirs->low : mine->low;
    auto& first_to_end = precedes(mine->high, theirs->high) ? mine : theirs;
    shared.push_back({low, first_to_end->high});
    ++first_to_end;
  }
  return {type_, std::move(shared), holds_null_ && other.holds_null_};
}

ValueSet ValueSet::united(const Type& type, std::span<const ValueSet> sets) {
  std::vector<Range> ranges;
  bool holds_null = false;
  for (const ValueSet& set : sets) {
    ranges.insert(ranges.end(), set.ranges_.begin(), set.ranges_.end());
    holds_null |= set.holds_null_;
  }
  return {type, std::move(ranges), holds_null};
}

ValueSet ValueSet::complement() const {
  std::vector<Range> gaps(1);
  for (const Range& range : ranges_) {
    gaps.back().high = range.low;
    gaps.push_back({.low = range.high});
  }
  return {type_, std::move(gaps)};
}

ValueSet ValueSet::of_integers(const Type& type, std::span<const IntegerRange> ranges,
                               bool holds_null) {
  std::vector<Range> closed;
  for (const IntegerRange& range : ranges) {
    closed.push_back(Range::closed(Value::of_integer(range.first), Value::of_integer(range.last)));
  }
  return {type, std::move(closed), holds_null};
}

std::vector<ValueSet::IntegerRange> ValueSet::integer_ranges() const {
  std::vector<IntegerRange> integers;
  for (const Range& range : ranges_) {
    integers.push_back({range.low.value.integer(), range.high.value.integer() - 1});
  }
  return integers;
}

std::optional<std::vector<Value>> ValueSet::members(size_t most) const {
  std::vector<Value> values(holds_null_ ? 1 : 0);
  for (const IntegerRange& range : integer_ranges()) {
    if (range.last >= range.first + static_cast<Int128>(most) - static_cast<Int128>(values.size()))
      return {};
    for (Int128 value = range.first; value <= range.last; ++value)
      values.push_back(Value::of_integer(value));
  }
  return values;
}

}  // namespace ampsim::pe::optimizer
