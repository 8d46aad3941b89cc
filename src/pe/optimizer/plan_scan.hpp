#pragma once

#include "pe/optimizer/steps/stream.hpp"

namespace ampsim::pe::optimizer {

// Reads the needed columns of the rows that pass the conditions: on one AMP if those fix the whole
// primary index, and otherwise on all.
Stream plan_scan(const logical::TableScan& scan, Conditions conditions, const ColumnSet& needed,
                 Estimator& estimator);

// The row hash of a key whose values are all constants.
uint32_t constant_row_hash(std::span<const Expression> key);

}  // namespace ampsim::pe::optimizer
