#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Groups come in order of first appearance.
OperatorPointer open_aggregate(const plans::Aggregate& aggregate, OperatorPointer input,
                               StageContext& context);

}  // namespace ampsim::amp
