#pragma once

#include "pe/catalog/table.hpp"

namespace ampsim::pe {

// What the request's last collection counted, or null if there has been none.
const ColumnStatistics* statistics_of(const StatisticsRequest& request, const Table& table);

// For ALTER and RENAME: an expression's text may no longer mean what was counted.
void forget_expression_statistics(Table& table);

}  // namespace ampsim::pe
