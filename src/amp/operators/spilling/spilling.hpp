#pragma once

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

// The operators that hold their input, within the rank's memory. Each runs the operator of the same
// name: once if the rows fit, and otherwise on each part of them. The result is the same.
//
// A stage with a volatile expression is never split, since it would then draw other values. Like
// the rows of one key, it is worked on whole, and the heap pages the arrays that do not fit.
namespace ampsim::amp {

OperatorPointer open_spilling_hash_join(const plans::Join& join, StageInput probe, StageInput build,
                                        StageContext& context);
OperatorPointer open_spilling_sort(const plans::Sort& sort, StageInput input,
                                   StageContext& context);
OperatorPointer open_spilling_sort_by_hash(const plans::SortByHash& sort, StageInput input,
                                           StageContext& context);
OperatorPointer open_spilling_window(const plans::Window& window, StageInput input,
                                     StageContext& context);

}  // namespace ampsim::amp
