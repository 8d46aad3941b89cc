#pragma once

#include "core/vector.hpp"
#include "plans/operations.hpp"

namespace ampsim::amp {

// Computes a call that has a frame, in linear time whatever the frame's size. `argument` is in
// window order; `partition_bounds` has each partition's first row, then the number of rows.
Vector evaluate_frames(const plans::WindowCall& call, const Vector& argument,
                       const Selection& partition_bounds);

}  // namespace ampsim::amp
