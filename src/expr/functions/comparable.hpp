#pragma once

#include "expr/expression.hpp"

namespace ampsim::expr {

// Converts two values so that they are held alike and can be compared. See expr/build.hpp.
void make_comparable(Expression& left, Expression& right);

}  // namespace ampsim::expr
