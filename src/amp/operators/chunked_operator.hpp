#pragma once

#include "amp/operator.hpp"

namespace ampsim::amp {

// An operator that produces its rows in chunks of any size, none included, and hands them out in
// batches.
class ChunkedOperator : public Operator {
 public:
  std::optional<Batch> next() final;

 protected:
  // Not called again once it has given nothing.
  virtual std::optional<Batch> next_chunk() = 0;

 private:
  std::optional<Batch> chunk_{Batch()};
  size_t position_ = 0;
};

// One that needs all of its input before it can give a row.
class BlockingOperator : public ChunkedOperator {
 protected:
  virtual Batch compute() = 0;

 private:
  std::optional<Batch> next_chunk() final;

  bool computed_ = false;
};

}  // namespace ampsim::amp
