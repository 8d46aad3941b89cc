#pragma once

#include "core/value.hpp"

namespace ampsim::expr {

// NUMBER without a declared scale. Teradata's point floats; ours stands at a fixed place.
inline constexpr Type kNumber{TypeId::Number, 0, 15};

// The least and greatest held values of a type whose representation is Integer.
struct Limits {
  Int128 min;
  Int128 max;

  bool contain(Int128 value) const { return value >= min && value <= max; }
  bool contain(const Limits& other) const { return other.min >= min && other.max <= max; }
};

inline constexpr Limits kLimitsOf64Bits{INT64_MIN, INT64_MAX};

Limits limits_of(const Type& type);

// The most digits that an exact number of this type has before its point.
int whole_digits(const Type& type);

}  // namespace ampsim::expr
