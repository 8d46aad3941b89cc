#pragma once

#include "pe/optimizer/joins/join_tree.hpp"

namespace ampsim::pe::optimizer {

// Joins two streams that are on their AMPs and in the order that the method needs. `partitions` are
// the two sides' partition numbers for a rowkey-based join.
Stream add_join_stage(std::array<Stream, 2> inputs, const JoinEdge& edge,
                      const JoinMethodChoice& choice,
                      const std::optional<std::array<Expression, 2>>& partitions = std::nullopt);

}  // namespace ampsim::pe::optimizer
