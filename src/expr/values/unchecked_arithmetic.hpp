#pragma once

#include <optional>

#include "core/vector.hpp"
#include "expr/values/limits.hpp"

// The fast way to add and multiply exact numbers. The operands' ranges, measured if need be, prove
// that every result fits 64 bits and `limits`; the loop then runs without checks, in 32 bits where
// that is enough. Without such a proof these return nothing. The results carry no NULLs.
namespace ampsim::expr {

enum class Operation : uint8_t { Add, Subtract, Multiply };

// For one pair of values. Absent past 128 bits.
inline std::optional<Int128> combine_checked(Operation operation, Int128 left, Int128 right) {
  Int128 result = 0;
  const bool overflow = operation == Operation::Add ? __builtin_add_overflow(left, right, &result)
                        : operation == Operation::Subtract
                            ? __builtin_sub_overflow(left, right, &result)
                            : __builtin_mul_overflow(left, right, &result);
  if (overflow) return {};
  return result;
}

// What `operation` can give for operands within these limits. Absent past 128 bits.
std::optional<Limits> limits_after(Operation operation, const Limits& left, const Limits& right);

std::optional<Vector> combine_unchecked(Operation operation, const Vector& left,
                                        const Vector& right, const Limits& limits);

// values * factor + offset
std::optional<Vector> transform_unchecked(const Vector& values, Int128 factor, Int128 offset,
                                          const Limits& limits);

}  // namespace ampsim::expr
