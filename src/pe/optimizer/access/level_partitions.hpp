#pragma once

#include "pe/optimizer/access/value_set.hpp"
#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// The numbers, as a set of BIGINT, that one level's partitioning expression can give for a row that
// passes the conditions, and perhaps more.
ValueSet level_partitions(const Expression& level, const Conditions& conditions);

}  // namespace ampsim::pe::optimizer
