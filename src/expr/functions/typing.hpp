#pragma once

#include "expr/build.hpp"
#include "expr/functions/registry.hpp"

// The parts from which typing rules are made.
namespace ampsim::expr {

// Rules.
TypingRule returns(const Type& type);
// With the type of the first argument.
Expression like_first(Expression call);
Expression as_long_as_first(Expression call);

Expression typed(Expression call, const Type& type);
// VARCHAR, which is UNICODE or case-specific if an argument is.
Expression typed_as_text(Expression call, uint64_t length);

// Converts a call's arguments as the parameters ask, or fails.
void convert_arguments(Expression& call, std::span<const Parameter> parameters);
void convert_argument(Expression& call, size_t index, Takes takes);
void convert_in_place(Expression& value, const Type& type);
// For a text argument that may also be left out.
void take_null_as_empty(Expression& call, size_t index);

[[noreturn]] void fail_argument_types(const Expression& call);

bool is_null_constant(const Expression& expression);
// The keyword NULL, which fits any context.
bool is_untyped_null(const Expression& expression);

// An argument that decides the result's type or is compiled, and so may not vary by row.
const Value& constant_argument(const Expression& call, size_t index);

// Case-specific if any of them is.
Collation collation_of(std::span<const Type> types);
Collation collation_of(std::span<const Expression> values);

// With at least the scale, and all the whole digits that then fit.
Type with_scale(const Type& exact, int scale);

// Unlike a braced list, this moves its arguments.
template <class... Arguments>
std::vector<Expression> list_of(Arguments&&... arguments) {
  std::vector<Expression> list;
  (list.push_back(std::forward<Arguments>(arguments)), ...);
  return list;
}

}  // namespace ampsim::expr
