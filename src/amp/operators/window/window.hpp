#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Such a call is a plain aggregate, for which the rows need no sorting.
inline bool covers_partition(const plans::WindowCall& call) {
  return call.function == plans::WindowFunction::Aggregate && !call.frame_start && !call.frame_end;
}

// If a call depends on the order, rows come partition by partition and sorted within each.
OperatorPointer open_window(const plans::Window& window, StageInput input, StageContext& context);

}  // namespace ampsim::amp
