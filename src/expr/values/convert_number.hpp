#pragma once

#include "expr/values/cast_options.hpp"
#include "expr/values/problem.hpp"

namespace ampsim::expr {

// Between numeric types. A fraction is dropped for an integer type and rounded for the others.
Converted convert_number(const Vector& values, const Type& from, const Type& to, Rounding rounding);

}  // namespace ampsim::expr
