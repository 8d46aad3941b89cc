#pragma once

#include "pe/catalog/statistics.hpp"
#include "pe/logical/node.hpp"

namespace ampsim::pe {

class StatementRunner;

struct Collection {
  logical::Query values;  // A row for each of the table's, with the columns to count.
  logical::ColumnMaker ids;
  double sample_percent = 100;
  uint32_t intervals = 1;
};

// Has the AMPs count the values. `statistics` arrives with its subject and the table's rows.
ColumnStatistics collect_statistics(ColumnStatistics statistics, Collection collection,
                                    StatementRunner& runner);

}  // namespace ampsim::pe
