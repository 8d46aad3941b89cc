#pragma once

#include "pe/optimizer/estimates/estimator.hpp"

namespace ampsim::pe::optimizer {

// Estimator::filter for a scan that reads only `partitions`. Statistics on PARTITION say how many
// rows those hold, which replaces any guess about the conditions that chose them.
Size filter_partitions(const logical::TableScan& scan,
                       const std::optional<std::vector<plans::PartitionRange>>& partitions,
                       Size table, const Conditions& conditions, Estimator& estimator);

}  // namespace ampsim::pe::optimizer
