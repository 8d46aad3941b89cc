#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

OperatorPointer open_sort(const plans::Sort& sort, StageInput input, StageContext& context);

}  // namespace ampsim::amp
