#pragma once

#include <map>

#include "pe/optimizer/estimates/estimator.hpp"

namespace ampsim::pe::optimizer {

// The share of rows that pass some conditions.
struct Selectivity {
  double share = 1;
  Confidence confidence = Confidence::High;
  std::map<ColumnId, double> share_by_column;  // Of the conditions on that column alone.
};

Selectivity estimate_selectivity(std::span<const Expression> conditions,
                                 const Estimator& estimator);

}  // namespace ampsim::pe::optimizer
