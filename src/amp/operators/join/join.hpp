#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Rows come in the order of the probe side, and a row's partners in the order of the build side.
// Build rows that are given on their own come last.
OperatorPointer open_join(const plans::Join& join, StageInput probe, StageInput build,
                          StageContext& context);

}  // namespace ampsim::amp
