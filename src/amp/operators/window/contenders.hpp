#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Where `filter` keeps only the first few ranks of each partition of the window before it, this
// drops most of the input rows that cannot be among them, so that they are never sorted. The rows
// that pass the filter, and their order, stay the same.
void keep_contenders(const plans::Window& window, const plans::Filter& filter, StageInput& input,
                     StageContext& context);

}  // namespace ampsim::amp
