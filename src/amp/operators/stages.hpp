#pragma once

#include <functional>

#include "amp/operator.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

using SourceOpener = std::function<OperatorPointer(const plans::Source&)>;

// Chains the operators of a pipeline, which must outlive them. Stages know nothing of storage or
// spools: every source, a join's build side too, comes from `open_source`, which may be called
// for as long as the operators live.
OperatorPointer open_pipeline(const plans::Pipeline& pipeline, const SourceOpener& open_source,
                              uint32_t amp, uint32_t amp_count);

// Merges runs that are each sorted by `order`. Ties go to the earlier run.
std::vector<Batch> merge_sorted_runs(const std::vector<std::vector<Batch>>& runs,
                                     std::span<const Type> types,
                                     std::span<const plans::SortKey> order,
                                     std::optional<uint64_t> limit);

}  // namespace ampsim::amp
