#pragma once

#include "expr/evaluation/node.hpp"

namespace ampsim::expr {

// Runs `function`, the compiled form of `expression`, which reads just one text column. Once a pool
// has served enough rows, the function is evaluated for each of its entries and rows only look up.
NodePointer make_per_entry_node(uint32_t column, NodePointer function,
                                const Expression& expression);

}  // namespace ampsim::expr
