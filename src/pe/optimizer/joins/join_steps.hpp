#pragma once

#include "pe/optimizer/joins/join_tree.hpp"
#include "pe/optimizer/steps/step_list.hpp"

namespace ampsim::pe::optimizer {

// Writes the steps that move a tree's inputs, and gives the stream of its last join. It uses up the
// graph's streams. Unless `fuse_local_steps`, a join reads only tables and spools, as Teradata's
// do.
Stream write_joins(const JoinTree& tree, JoinGraph& graph, const Estimator& estimator,
                   StepList& steps, bool fuse_local_steps);

}  // namespace ampsim::pe::optimizer
