#pragma once

#include "pe/join_indexes/join_index.hpp"

namespace ampsim::pe::join_indexes {

// Puts the index in the place of its tables, wherever it covers them. Returns whether it did.
//
//   Filter[a.k = b.k AND b.j = c.j AND b.x > 5](A, B, C)      with an index of A and B on a.k = b.k
//     becomes   Filter[i.j = c.j AND i.x > 5](Index, C)
//
//   Aggregate[by a.d: SUM(a.v)](A)                            with an index of SUM(v) by d, e
//     becomes   Aggregate[by i.d: SUM(i.sum)](Index)
//
// Only inner joins are matched, so an index never serves an outer join of its tables: it lacks the
// rows without a match. A shared query is left as it is.
bool substitute_index(logical::Answer& answer, const JoinIndex& index, logical::ColumnMaker& ids);

}  // namespace ampsim::pe::join_indexes
