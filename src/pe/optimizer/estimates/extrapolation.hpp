#pragma once

#include "pe/catalog/table.hpp"

namespace ampsim::pe::optimizer {

// Has the table's size changed by more than a tenth since some of its statistics were collected?
bool has_stale_statistics(const Table& table);

// The table's statistics, in their order, as they would probably be if collected now. One that saw
// no rows says nothing of the new ones, and keeps its 0 rows.
std::vector<ColumnStatistics> extrapolate_statistics(const Table& table);

}  // namespace ampsim::pe::optimizer
