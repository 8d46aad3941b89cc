#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// plan_scan, but by way of a secondary index where that reads fewer blocks.
//
// An index that has all the needed columns is read instead of the table. Otherwise the conditions
// must give a value for each of its columns: the index then names the primary-index values of the
// rows, and the table is read only for those.
Stream plan_table_access(const logical::TableScan& scan, const Conditions& conditions,
                         const ColumnSet& needed, Planner& planner);

}  // namespace ampsim::pe::optimizer
