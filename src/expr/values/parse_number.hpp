#pragma once

#include "expr/values/cast_options.hpp"
#include "expr/values/problem.hpp"

// Teradata reads a number with blanks around it, a sign before or after, a dollar sign, commas
// between thousands and an exponent.
namespace ampsim::expr {

// Digits beyond the type's scale are rounded, or dropped for an integer type. The result has at
// most 38 digits, and is not checked against the type's limits.
Problem parse_exact(std::string_view text, const Type& type, Rounding rounding, Int128& result);

Problem parse_float(std::string_view text, double& result);

}  // namespace ampsim::expr
