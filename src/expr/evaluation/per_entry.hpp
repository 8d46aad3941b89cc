#pragma once

#include "expr/evaluation/node.hpp"

namespace ampsim::expr {

// Runs `function`, the compiled form of `expression`, which reads just one text column. Once a pool
// has served enough rows, the function is evaluated for each of its entries and rows only look up.
NodePointer make_per_entry_node(uint32_t column, NodePointer function,
                                const Expression& expression);

// Marks the pool of a table of results as one whose entries will each be used by many rows.
Vector as_dictionary(const Vector& text);

}  // namespace ampsim::expr
