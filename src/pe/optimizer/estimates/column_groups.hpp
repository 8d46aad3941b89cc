#pragma once

#include "pe/optimizer/estimates/estimator.hpp"

namespace ampsim::pe::optimizer {

struct ColumnGroupShares {
  std::vector<double> shares;
  std::set<const Expression*> conditions;  // Those that the shares account for.
};

// Columns can depend on each other, as a city does on its country. So where conditions give a value
// to each column of a group that has statistics, or of an index, the group is judged as one.
ColumnGroupShares estimate_column_groups(std::span<const Expression> conditions,
                                         const Estimator& estimator);

}  // namespace ampsim::pe::optimizer
