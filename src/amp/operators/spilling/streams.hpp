#pragma once

#include <functional>

#include "amp/operators/stage_context.hpp"

// The small operators from which the spilling ones are put together.
namespace ampsim::amp {

// Decides how to make its rows when the first are asked for.
class DeferredOperator : public Operator {
 public:
  std::optional<Batch> next() final;

 protected:
  virtual OperatorPointer start() = 0;

 private:
  bool started_ = false;
  OperatorPointer rows_;
};

// Lets go of each batch as it gives it.
OperatorPointer replay(std::vector<Batch> batches);

// Lets go of `first` before it begins `second`.
OperatorPointer chain(OperatorPointer first, OperatorPointer second);

OperatorPointer map_batches(OperatorPointer input, std::function<Batch(Batch)> change);

// A BIGINT column of first, first + 1...
Vector row_numbers(uint64_t first, size_t count);
// Appends such a column, from 0.
StageInput with_row_numbers(StageInput input, uint64_t first = 0);

OperatorPointer without_columns(OperatorPointer input, std::vector<uint32_t> dropped);

// The same rows, all read before the first is given, and put on disk if memory is short. An
// operator that then keeps these batches keeps little more than their addresses.
StageInput set_aside(StageInput input, Workspace& workspace);

}  // namespace ampsim::amp
