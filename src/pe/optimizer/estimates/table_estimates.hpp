#pragma once

#include <span>

#include "pe/catalog/table.hpp"

namespace ampsim::pe::optimizer {

// What the optimizer believes of a table: its statistics, and for the rest a sample of one AMP.
class TableEstimates {
 public:
  TableEstimates(std::shared_ptr<const Table> table, uint32_t amp_count, bool may_extrapolate);

  double rows() const { return rows_; }
  // Were the rows counted by a collection, and taken as they were then?
  bool has_counted_rows() const { return !statistics().empty() && !is_extrapolated(); }
  bool is_extrapolated() const { return !extrapolated_.empty(); }

  // In the order of the table's own.
  std::span<const ColumnStatistics> statistics() const;
  bool is_usable(const ColumnStatistics& statistics) const;
  // On exactly these columns, in any order; null if there are none.
  const ColumnStatistics* statistics_on(std::vector<uint32_t> positions) const;

  // The distinct values of these columns together, from statistics or from an index.
  std::optional<double> distinct_values(const std::vector<uint32_t>& positions) const;

 private:
  std::shared_ptr<const Table> table_;
  std::vector<ColumnStatistics> extrapolated_;
  double rows_ = 1;
  std::optional<double> rows_per_index_value_;
};

}  // namespace ampsim::pe::optimizer
