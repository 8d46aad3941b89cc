#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

OperatorPointer open_sort(const plans::Sort& sort, StageInput input, StageContext& context);

// Stops reading at the limit, if there is one.
OperatorPointer first_rows(OperatorPointer input, std::optional<uint64_t> limit);

}  // namespace ampsim::amp
