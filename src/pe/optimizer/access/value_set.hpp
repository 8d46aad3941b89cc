#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/value.hpp"

namespace ampsim::pe::optimizer {

// A set of one type's values as sorted, disjoint ranges, and perhaps NULL.
class ValueSet {
 public:
  // A place between values: just below or just above one. With NULL, below or above them all.
  struct Cut {
    Value value;
    bool above = false;
  };

  struct Range {
    Cut low{{}, false};
    Cut high{{}, true};

    static Range closed(Value first, Value last) {
      return {{std::move(first), false}, {std::move(last), true}};
    }
  };

  // The ranges may be empty, overlap and come in any order.
  ValueSet(const Type& type, std::vector<Range> ranges, bool holds_null = false);
  static ValueSet everything(const Type& type) { return {type, {Range{}}, true}; }

  const std::vector<Range>& ranges() const { return ranges_; }
  bool holds_null() const { return holds_null_; }
  bool empty() const { return ranges_.empty() && !holds_null_; }

  ValueSet intersected(const ValueSet& other) const;
  static ValueSet united(const Type& type, std::span<const ValueSet> sets);
  // The other values, without NULL.
  ValueSet complement() const;

  // For a type whose representation is Integer.
  struct IntegerRange {
    Int128 first;
    Int128 last;
  };
  static ValueSet of_integers(const Type& type, std::span<const IntegerRange> ranges,
                              bool holds_null = false);
  std::vector<IntegerRange> integer_ranges() const;
  // Every member, NULL too, unless there are more than `most`.
  std::optional<std::vector<Value>> members(size_t most) const;

 private:
  bool precedes(const Cut& left, const Cut& right) const;

  Type type_;
  std::vector<Range> ranges_;
  bool holds_null_;
};

}  // namespace ampsim::pe::optimizer
