#pragma once

#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// The least and greatest values that rows passing the conditions can have, for each exact column
// that they limit and in which they reject NULL. A block outside them need not be read.
std::vector<plans::ColumnBounds> column_bounds(const logical::TableScan& scan,
                                               const Conditions& conditions);

}  // namespace ampsim::pe::optimizer
