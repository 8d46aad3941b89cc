#pragma once

#include "pe/optimizer/joins/join_tree.hpp"

namespace ampsim::pe::optimizer {

// The cheapest tree found: by trying every order of a few relations, and greedily for more.
JoinTreePointer order_joins(const JoinContext& context);

}  // namespace ampsim::pe::optimizer
