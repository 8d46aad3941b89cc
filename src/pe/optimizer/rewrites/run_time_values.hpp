#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// Runs each joined subquery that is sure to give exactly one row, and puts its values into the plan
// as constants, where they can eliminate partitions and be estimated like any other.
//
//   Join(T, Aggregate[low = MIN(x)](S)) on d >= low
//     becomes   Filter[d >= low](Compute[low = DATE '2024-05-01'](T))
void use_run_time_values(logical::Node& root, Planner& planner);

}  // namespace ampsim::pe::optimizer
