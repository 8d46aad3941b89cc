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

// For rows that are kept: a few must not keep the text of many others alive.
Batch with_compact_text(const Batch& rows);

// The same rows in the same order, with runs of small batches joined. The others pass untouched.
// Below the default size, what every later operator spends on a batch outweighs one copy of its
// rows.
OperatorPointer coalesce(OperatorPointer input, size_t small_rows = kBatchRows / 4);

}  // namespace ampsim::amp
