#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// If a call depends on the order, rows come partition by partition and sorted within each.
OperatorPointer open_window(const plans::Window& window, StageInput input, StageContext& context);

}  // namespace ampsim::amp
