#pragma once

#include "pe/changes/edit.hpp"

namespace ampsim::pe::changes {

// A fault is an error code, plus this times the number of the secondary index that raises it.
inline constexpr int64_t kFaultsPerIndex = 10'000;

// Adds a last column to the edit's rows: the fault that storing the row would raise, or 0. Of rows
// that collide only with each other, the one that sorts first has none.
void add_fault_column(Edit& edit, bool with_unique_indexes, logical::ColumnMaker& ids,
                      const StatementContext& context);

}  // namespace ampsim::pe::changes
