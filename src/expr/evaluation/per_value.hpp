#pragma once

#include "expr/evaluation/node.hpp"

namespace ampsim::expr {

// Evaluates an expression of one integer, decimal or date column once for each value in the
// column's range, if the rows far outnumber those. `function` reads the column at position 0.
NodePointer make_per_value_node(uint32_t column, NodePointer function);

}  // namespace ampsim::expr
