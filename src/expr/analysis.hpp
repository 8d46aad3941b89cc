#pragma once

#include <functional>

#include "expr/expression.hpp"

namespace ampsim::expr {

// The operands of a top-level AND; none for a constant true.
std::vector<Expression> conjuncts(Expression condition);

// Sorted, without repeats.
std::vector<uint32_t> columns_of(const Expression& expression);

// Puts replace(column) in place of each column reference. Types are not checked again.
Expression replace_columns(Expression expression,
                           const std::function<Expression(const Expression&)>& replace);

// Is the result certainly NULL when all the columns that `is_null` picks are?
bool propagates_null(const Expression& expression, const std::function<bool(uint32_t)>& is_null);
// Is the condition certainly not true then?
bool rejects_null(const Expression& condition, const std::function<bool(uint32_t)>& is_null);

// Could some row make it raise an error? Such an expression must not move ahead of a filter.
bool can_fail(const Expression& expression);

// Could two evaluations on one row differ, as with RANDOM? Such an expression must not be copied.
bool is_volatile(const Expression& expression);

// As SQL, for EXPLAIN.
std::string to_sql(const Expression& expression);

}  // namespace ampsim::expr
