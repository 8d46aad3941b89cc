#pragma once

#include "core/selection.hpp"

namespace ampsim::amp {

// The positions of the keys in ascending order. Equal keys keep their order.
Selection sorted_positions(const Buffer<uint32_t>& keys);

}  // namespace ampsim::amp
