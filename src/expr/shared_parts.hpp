#pragma once

#include <span>

#include "expr/expression.hpp"

namespace ampsim::expr {

// If parts of the expressions are worked out more than once for every row, rewrites them to read
// new columns. Returns those columns as expressions over the old ones, or else nothing.
std::vector<Expression> take_out_shared_parts(std::span<Expression> expressions);

}  // namespace ampsim::expr
