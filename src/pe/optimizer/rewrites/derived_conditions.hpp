#pragma once

#include "pe/optimizer/column_set.hpp"

// Conditions that follow from others and can be tested earlier.
namespace ampsim::pe::optimizer {

// The conjuncts, with whatever all branches of an OR share taken out of it:
//   (a = b AND x) OR (a = b AND y)   gives   a = b;  x OR y
Conditions split_condition(Expression condition);

// Does the condition give one answer for all texts that are equal but for case or trailing blanks?
// Only then does it hold for a whole group, or for whatever its column equals.
bool treats_equal_values_alike(const Expression& condition);

// The classic closure is over equalities, ranges and IN lists.
enum class Closure : uint8_t { Classic, WithLike };

// Transitive closure. Gives only what is new:
//   a = b;  a < 5   gives   b < 5
Conditions transitive_conditions(const Conditions& conditions, Closure closure);

// What an OR demands of some columns alone, if every branch demands something:
//   (a = 1 AND x = 2) OR (a = 3 AND x = 4)   gives for a   a = 1 OR a = 3
std::optional<Expression> implied_condition(const Expression& condition, const ColumnSet& columns);

}  // namespace ampsim::pe::optimizer
