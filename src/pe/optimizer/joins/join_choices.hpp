#pragma once

#include "pe/optimizer/joins/join_tree.hpp"

namespace ampsim::pe::optimizer {

Size joined_size(const JoinEdge& edge, Size left, Size right);

// Every valid way to bring the two inputs together: staying local, redistributing one or both, and
// duplicating either. Each is costed by the work of its busiest AMP. `result` gives the relations,
// size and row width that all of them share.
std::vector<JoinTree> join_choices(const JoinTreePointer& left, const JoinTreePointer& right,
                                   const JoinEdge& edge, const JoinTree& result,
                                   const JoinGraph& graph, const Estimator& estimator);

}  // namespace ampsim::pe::optimizer
