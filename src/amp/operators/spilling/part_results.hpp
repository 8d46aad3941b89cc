#pragma once

#include "amp/operators/stage_context.hpp"

namespace ampsim::amp {

// Runs an operator's parts one after another, and gives their rows in the very order that the
// operator would have given them in memory. So nothing after it can tell that it spilled.
class PartResults {
 public:
  explicit PartResults(StageContext& context) : context_(context) {}

  void add(OperatorPointer rows, uint64_t input_rows);

  // Each part's rows must ascend in the `row_numbers` columns, NULLs last. Those are dropped.
  OperatorPointer merge(std::vector<Type> types, const std::vector<uint32_t>& row_numbers);

 private:
  StageContext& context_;
  std::vector<OperatorPointer> runs_;
  size_t paused_parts_ = 0;
};

}  // namespace ampsim::amp
