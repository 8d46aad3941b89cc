#pragma once

#include <span>

#include "expr/expression.hpp"

// Builds expressions by Teradata's typing rules: arguments are checked and converted, and a call
// on constants is folded with the code that AMPs run. A call whose folding fails stays a call, so
// that it fails only if a row reaches it.
//
// The calls that the optimizer knows by name:
//   "and", "or"                     two or more conditions
//   "not", "is_null", "is_not_null"
//   "=", "<>", "<", "<=", ">", ">=" and "is_not_distinct", for which NULL equals NULL
//   "in"                            a value, then constants
//   "like"                          text, pattern and perhaps an escape character
//   "case"                          condition, result, condition, result, ..., the ELSE result
//   "coalesce", "cast", "+", "-", "*", "/", "mod", "**", "negate", "||"
//
// The two sides of a comparison end with one representation and scale, so equal values hash
// equally. No cast is added where the held value would not change (integer widths, CHAR beside
// VARCHAR), and a constant is converted in preference to a column when that is exact.
namespace ampsim::expr {

Expression make_column(uint32_t column, const Type& type, std::string name);
Expression make_constant(Value value, const Type& type);
Expression make_condition(bool holds);
// In the narrowest of BYTEINT to BIGINT, as a literal is.
Expression make_integer(int64_t number);
// A NULL constant takes whatever type its context needs.
Expression make_null(const Type& type = kInteger);

// `function` is case-blind. An unknown one fails and suggests the nearest.
Expression make_call(std::string_view function, std::vector<Expression> arguments,
                     Rounding rounding = Rounding::HalfToEven);

// Nested ones are flattened. With no operands they are true and false.
Expression make_and(std::vector<Expression> conditions);
Expression make_or(std::vector<Expression> conditions);

Expression make_cast(Expression value, const Type& target, const CastOptions& options = {});

// (later - earlier) DAY(4) TO SECOND, of two dates, times or timestamps.
Expression make_difference(Expression later, Expression earlier, const Type& interval);

// The type of a CASE or COALESCE over these values.
Type common_type(std::span<const Expression> values);

// Case-specific if either side is.
Collation comparison_collation(const Type& left, const Type& right);

}  // namespace ampsim::expr
