#pragma once

#include "pe/optimizer/joins/join_tree.hpp"

namespace ampsim::pe::optimizer {

// Picks the cheapest way for each AMP to join its rows once they have arrived, and adds its cost:
// a hash join if the build side fits, one of the merge joins, a nested join or a product join.
void choose_join_method(JoinTree& join, const JoinEdge& edge, const JoinContext& context);

}  // namespace ampsim::pe::optimizer
