#pragma once

#include "pe/catalog/statistics.hpp"
#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// The share of rows that pass conditions on column 0, none of which can fail. They are simply run
// on the values that its statistics hold, so ranges, patterns and functions need no rules of their
// own.
double share_passing(const Conditions& conditions, const Type& type,
                     const ColumnStatistics& statistics);

}  // namespace ampsim::pe::optimizer
