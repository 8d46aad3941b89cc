#pragma once

#include "pe/optimizer/steps/stream.hpp"

namespace ampsim::pe::optimizer {

// A join input that is read straight from a table. Its rows come ordered by partition and row hash
// for free, and a join can have it read only some of them.
struct StoredTable {
  std::span<const logical::PartitionLevel> levels;
  double partitions = 1;  // Those that static elimination left.
  double scan_cost = 0;

  // The partition number over all levels.
  Expression partition_number() const;
  plans::PartitionLevelShape shape_of(size_t level) const;
};

// `stream` is the plan of `node`.
std::optional<StoredTable> stored_table(const logical::Node& node, const Stream& stream,
                                        const Estimator& estimator);

}  // namespace ampsim::pe::optimizer
