#pragma once

#include "expr/evaluation/node.hpp"
#include "expr/values/unchecked_arithmetic.hpp"

// Arithmetic on batches. A result outside the call's type fails, and so does a zero divisor.
namespace ampsim::expr {

// On held values, so also for dates and intervals. A sum's operands share one scale.
Vector combine_exact(Operation operation, const Call& call);
Vector negate_exact(const Call& call);
Vector divide_exact(const Call& call);
Vector remainder_exact(const Call& call);

Vector combine_floats(Operation operation, const Call& call);
Vector divide_floats(const Call& call);

[[noreturn]] void fail_division_by_zero();

}  // namespace ampsim::expr
