#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Aggregating before an exchange is wasted where few rows share a key. This passes each row on as
// a group of its own for as long as samples say so, and gives the rest of them to `aggregate_rest`.
OperatorPointer open_first_phase(
    const plans::Aggregate& aggregate, OperatorPointer input, StageContext& context,
    const std::function<OperatorPointer(OperatorPointer)>& aggregate_rest);

}  // namespace ampsim::amp
