#pragma once

#include "amp/operator.hpp"
#include "core/vector_builder.hpp"

namespace ampsim::amp {

// Joins batches of one shape into one, copying each as it comes.
class BatchJoiner {
 public:
  void append(const Batch& batch);
  size_t rows() const { return rows_; }

  // Leaves the joiner empty.
  Batch finish();

 private:
  std::vector<VectorBuilder> columns_;
  size_t rows_ = 0;
};

// The same rows in the same order, with runs of small batches joined. The others pass untouched.
OperatorPointer coalesce(OperatorPointer input);

}  // namespace ampsim::amp
