#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// Is this a join, or a filter on one that can be tested among its joins?
bool is_join_group(const logical::Node& node);

// Plans the node together with all the joins below it that can change places with it.
Stream plan_joins(const logical::Node& node, const ColumnSet& needed, Planner& planner);

}  // namespace ampsim::pe::optimizer
