#pragma once

#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// Dissolves the select lists of views and derived tables, so that their joins and the outer
// query's can be ordered together.
//
//   Join(Compute[v = a + 1](Join(A, B)), C) on v = c
//     becomes   Compute[v = a + 1](Join(Join(A, B), C) on a + 1 = c)
//
// A mere renaming disappears altogether; `outputs`, which are over the root, are rewritten to suit.
// A computed column stays below an outer join that may have to make it NULL.
void fold_views(logical::Node& root, const std::vector<Expression*>& outputs);

}  // namespace ampsim::pe::optimizer
