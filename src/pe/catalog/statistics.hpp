#pragma once

#include <string>
#include <vector>

#include "core/value.hpp"

namespace ampsim::pe {

struct FrequentValue {
  std::vector<Value> values;  // One for each column.
  uint64_t rows = 0;

  bool operator==(const FrequentValue&) const = default;
};

// What COLLECT STATISTICS saw of one column or group of columns. It is not kept up to date. With
// neither columns nor expressions it is the table's summary, which has only `rows`.
struct ColumnStatistics {
  std::vector<uint32_t> columns;  // Positions, ascending.
  uint64_t rows = 0;
  uint64_t distinct_values = 0;                // Among the rows without a NULL.
  uint64_t null_rows = 0;                      // With a NULL in any of the columns.
  std::vector<FrequentValue> frequent_values;  // The most frequent first.
  // For a single column: ascending bounds, from the least value to the greatest, with equally
  // many of the remaining rows between each two.
  std::vector<Value> histogram;
  // In place of `columns`, if any is not a plain column: the SQL text of each.
  std::vector<std::string> expressions;

  bool operator==(const ColumnStatistics&) const = default;
};

}  // namespace ampsim::pe
