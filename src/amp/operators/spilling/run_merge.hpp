#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"
#include "plans/operations.hpp"

namespace ampsim::amp {

// The order that some runs of rows are in.
struct RunOrder {
  std::vector<plans::SortKey> keys;
  std::function<Batch(const Batch&)> values_of;  // Gives a column for each key.

  // By the keys' own expressions, of which none may be volatile.
  static RunOrder by(std::vector<plans::SortKey> keys, StageContext& context);
};

// Merges sorted runs, holding only a little of each. Ties go to the earlier run.
OperatorPointer merge_runs(std::vector<OperatorPointer> runs, std::vector<Type> types,
                           RunOrder order, const Workspace& workspace);

}  // namespace ampsim::amp
