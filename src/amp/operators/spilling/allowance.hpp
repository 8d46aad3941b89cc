#pragma once

#include "amp/operators/stage_context.hpp"

namespace ampsim::amp {

// The memory that one operator may plan to use. It is settled at the first question, which comes
// after the first rows, when the operators before this one have taken what they need.
class Allowance {
 public:
  explicit Allowance(const StageContext& context);

  bool covers(uint64_t bytes);

 private:
  const Workspace& workspace_;
  uint64_t least_;
  std::optional<uint64_t> share_;
};

// As many rows as an operator can work on in memory, and at least one batch.
struct Intake {
  std::vector<Batch> batches;
  bool is_all = false;
};

// `bytes_per_row` is what the operator needs for each row, besides copies of it.
Intake take_in(Operator& rows, size_t bytes_per_row, const StageContext& context);

// Puts the rows back in front of what is left of `input`.
StageInput put_back(Intake intake, StageInput input);

}  // namespace ampsim::amp
