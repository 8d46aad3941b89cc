#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

OperatorPointer open_contenders(const plans::Contenders& contenders, OperatorPointer input,
                                StageContext& context);

}  // namespace ampsim::amp
