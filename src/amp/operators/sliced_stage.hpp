#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Opens a stage on the given inputs: its own, and for a join then the build side.
using StageOpener = std::function<OperatorPointer(std::vector<StageInput>, StageContext&)>;

// Runs the stage on one hash slice of its inputs after another.
OperatorPointer open_sliced(const plans::Slicing& slicing, std::vector<StageInput> inputs,
                            StageOpener open_stage, StageContext& context);

}  // namespace ampsim::amp
