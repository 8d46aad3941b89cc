#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// In one phase if each group's rows are on one AMP already. Otherwise each AMP first aggregates its
// own rows, and only those partial results are redistributed.
Stream plan_aggregate(const logical::Node& input, logical::Aggregate aggregate,
                      const ColumnSet& needed, Planner& planner);

}  // namespace ampsim::pe::optimizer
