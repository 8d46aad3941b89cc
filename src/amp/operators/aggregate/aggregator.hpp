#pragma once

#include "amp/operators/aggregate/accumulator.hpp"
#include "amp/operators/stage_context.hpp"
#include "plans/operations.hpp"

namespace ampsim::amp {

// Computes aggregate calls over groups that the caller has numbered. Calls on one argument share
// its evaluation and its count, and arguments without NULLs share the count of rows.
class Aggregator {
 public:
  Aggregator(std::span<const plans::AggregateCall> calls, StageContext& context);

  void add(const Batch& batch, const Grouping& grouping);
  // A column for each call, with a row for each group.
  Batch finish(size_t group_count);

 private:
  struct Argument {
    std::vector<AccumulatorPointer> accumulators;
    // Each group's values that are not NULL, kept only from the first NULL on. If no call counts,
    // all that matters is which are zero.
    std::optional<GrowingBuffer<int64_t>> counts;
  };
  struct Output {
    plans::AggregateFunction function;
    size_t argument = 0;
    size_t accumulator = 0;
  };

  void add_values(Argument& argument, Vector values, Grouping grouping);
  Vector finish(const Output& output, const Vector& row_counts, std::span<const Vector> counts);

  std::optional<Projection> shared_;  // Parts of several arguments, and the other inputs.
  Projection projection_;
  std::vector<Argument> arguments_;
  std::vector<Output> outputs_;
  bool counts_rows_ = false;
  GrowingBuffer<int64_t> row_counts_;
  size_t group_count_ = 0;
};

}  // namespace ampsim::amp
