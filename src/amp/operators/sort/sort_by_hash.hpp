#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

OperatorPointer open_sort_by_hash(const plans::SortByHash& sort, StageInput input,
                                  StageContext& context);

}  // namespace ampsim::amp
