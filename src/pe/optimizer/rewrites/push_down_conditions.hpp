#pragma once

#include "pe/optimizer/rewrites/derived_conditions.hpp"

namespace ampsim::pe::optimizer {

// Moves each condition, and those derived from it, to the earliest node that can test it.
//
//   Filter[a = b AND a < 5](LeftJoin(A, B))
//     becomes   Join(Filter[a < 5](A), Filter[b < 5](B)) on a = b
//
// An outer join whose NULL rows a condition would discard becomes an inner join. Nothing passes a
// TOP, and only conditions on its keys pass an aggregate or a window.
void push_down_conditions(logical::Node& root, Closure closure);

}  // namespace ampsim::pe::optimizer
