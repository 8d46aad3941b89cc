#pragma once

#include <span>
#include <vector>

#include "core/selection.hpp"

namespace ampsim::amp {

// The positions of the hashes in ascending order; equal ones keep their order. The hashes come as
// ascending runs laid end to end, and `run_ends` has the end of each.
Selection merge_order(std::span<const uint32_t> hashes, std::vector<size_t> run_ends);

}  // namespace ampsim::amp
