#pragma once

#include "pe/optimizer/joins/join_tree.hpp"

namespace ampsim::pe::optimizer {

// Every valid way to bring the matching rows of two inputs onto one AMP: staying local,
// redistributing one or both, and duplicating either. Each is a copy of `join`, which has its
// inputs' trees, with the moves, their cost and the resulting placement filled in.
std::vector<JoinTree> join_geographies(const JoinTree& join, const JoinEdge& edge,
                                       const JoinContext& context);

}  // namespace ampsim::pe::optimizer
