#pragma once

#include "expr/values/cast_options.hpp"
#include "expr/values/problem.hpp"

// Conversions between types, a column at a time.
namespace ampsim::expr {

bool is_convertible(const Type& from, const Type& to);

// Is every value of `from` held just the same in `to`?
bool keeps_held_value(const Type& from, const Type& to);

bool conversion_can_fail(const Type& from, const Type& to, const CastOptions& options);

// The types must be convertible. Bad values are reported, not thrown.
Converted convert(const Vector& values, const Type& from, const Type& to,
                  const CastOptions& options);

// Fails at the first bad value, or makes it NULL if the options say so.
Vector cast_column(const Vector& values, const Type& from, const Type& to,
                   const CastOptions& options = {});

}  // namespace ampsim::expr
