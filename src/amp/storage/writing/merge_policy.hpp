#pragma once

#include <span>
#include <vector>

#include "plans/segment.hpp"

namespace ampsim::amp {

// The positions, ascending, of segments that should now become one; none if all is well.
//
// Segments fall into tiers, each for four times the size of the one below, and four of one tier are
// merged. So few files are left, and a row is rewritten only about once a tier.
std::vector<size_t> segments_to_merge(std::span<const plans::Segment> segments);

}  // namespace ampsim::amp
