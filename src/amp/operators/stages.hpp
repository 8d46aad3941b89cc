#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

using SourceOpener = std::function<OperatorPointer(const plans::Source&)>;

// Chains the operators of a pipeline, which must outlive them. Stages know nothing of storage or
// spools: every source, a join's build side too, comes from `open_source`, which may be called
// for as long as the operators live.
OperatorPointer open_pipeline(const plans::Pipeline& pipeline, const SourceOpener& open_source,
                              const StageContext& context);

}  // namespace ampsim::amp
