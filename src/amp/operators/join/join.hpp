#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

// Rows come in the order of the probe side, and a row's partners in the order of the build side.
// Build rows that are given on their own come last.
namespace ampsim::amp {

OperatorPointer open_hash_join(const plans::Join& join, StageInput probe, StageInput build,
                               StageContext& context);

// `reopen_build` starts the build side again, for a sliding window.
OperatorPointer open_merge_join(const plans::Join& join, StageInput probe, StageInput build,
                                std::function<OperatorPointer()> reopen_build,
                                StageContext& context);

}  // namespace ampsim::amp
