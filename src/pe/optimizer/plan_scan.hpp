#pragma once

#include "core/settings.hpp"
#include "pe/optimizer/steps/stream.hpp"

namespace ampsim::pe::optimizer {

// Reads the needed columns of the rows that pass the conditions: on one AMP if those fix the whole
// primary index, and otherwise on all. Partitions and blocks that the conditions rule out are
// skipped.
Stream plan_scan(const logical::TableScan& scan, Conditions conditions, const ColumnSet& needed,
                 Estimator& estimator, const Settings& settings);

// The scan's columns for these positions in its table; none if it lacks one of them.
std::vector<logical::Column> columns_at(const logical::TableScan& scan,
                                        const std::vector<uint32_t>& positions);
// The constant that a condition equates the column with, or null.
const Expression* constant_equal_to(const Expression& column, const Conditions& conditions);

// The row hash of a key whose values are all constants.
uint32_t constant_row_hash(std::span<const Expression> key);

}  // namespace ampsim::pe::optimizer
