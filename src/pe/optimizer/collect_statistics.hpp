#pragma once

#include "pe/catalog/statistics.hpp"
#include "pe/optimizer/statistics_queries.hpp"

namespace ampsim::pe {

class StatementRunner;

// Has the AMPs count the values. `statistics` arrives with its subject and the table's rows.
ColumnStatistics collect_statistics(ColumnStatistics statistics, const Collection& collection,
                                    StatementRunner& runner);

}  // namespace ampsim::pe
