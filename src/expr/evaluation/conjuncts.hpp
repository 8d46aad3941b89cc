#pragma once

#include <optional>

#include "expr/evaluation/node.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {

// A comparison that keeps an exact value within limits, such as `x < 5`.
struct Bound {
  const Expression* comparison;
  Limits limits;
};

std::optional<Bound> bound_of(const Expression& condition);
NodePointer compile_bound(const Bound& bound, Compiler& compiler);

// The operands of an AND, cheapest first. Bounds on one value become one test. An operand that can
// fail still follows all those that were written before it.
std::vector<NodePointer> compile_conjuncts(std::span<const Expression> conditions,
                                           Compiler& compiler);

}  // namespace ampsim::expr
