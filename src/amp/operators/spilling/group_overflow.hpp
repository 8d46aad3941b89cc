#pragma once

#include "amp/operators/spilling/allowance.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

class Partitioner;

// The groups for which an aggregate has no room. Once its table is full, the rows of other groups
// come here and go to disk. As an operator this gives those groups, in order of first appearance.
class GroupOverflow final : public DeferredOperator {
 public:
  GroupOverflow(const plans::Aggregate& aggregate, const StageContext& context);
  ~GroupOverflow() override;

  // May a table of so many groups go on growing? `keys` are those of its latest rows.
  bool has_room(size_t groups, const Batch& keys) {
    return groups < next_question_ || ask_for_room(groups, keys);
  }

  // Rows of the aggregate's input.
  void add(const Batch& rows);

 private:
  bool ask_for_room(size_t groups, const Batch& keys);
  void plan_parts();
  OperatorPointer start() override;

  const plans::Aggregate& aggregate_;
  StageContext context_;
  Allowance allowance_;
  size_t next_question_ = 0;

  Projection spilled_columns_;  // The keys and arguments. A row's number follows them.
  plans::Aggregate on_spilled_columns_;
  std::unique_ptr<Partitioner> dealer_;
  uint64_t rows_ = 0;
};

}  // namespace ampsim::amp
