#pragma once

#include "pe/optimizer/joins/join_tree.hpp"
#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// Writes the steps that bring a tree's inputs together, and gives the stream of its last join.
Stream write_joins(const JoinTree& tree, const JoinContext& context, Planner& planner);

}  // namespace ampsim::pe::optimizer
