#pragma once

#include "pe/optimizer/access/value_set.hpp"
#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// The values that `tested` can have in a row that passes the conditions, and perhaps more. Only
// tests of that very expression against constants count: `x + 1 = 5` says nothing of x.
ValueSet passing_values(std::span<const Expression> conditions, const Expression& tested);

}  // namespace ampsim::pe::optimizer
