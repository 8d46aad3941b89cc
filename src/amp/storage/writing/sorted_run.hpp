#pragma once

#include <variant>

#include "amp/storage/files/file_format.hpp"
#include "amp/storage/writing/segment_limits.hpp"
#include "amp/storage/writing/text_encoding.hpp"
#include "core/batch.hpp"
#include "core/vector_builder.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// The rows of one segment to be, ordered by partition, then row hash, then arrival.
struct SortedRun {
  Batch rows;
  Buffer<uint32_t> hashes;  // Empty for a table without a primary index.
  Buffer<uint32_t> sizes;   // Counted bytes.
  Vector partitions;

  SortedRun select(const Selection& chosen) const;
  Buffer<PartitionTotals> partition_totals() const;
};

// Collects rows into a run. Where a run ends depends only on the rows, never on how they were cut
// into batches, so that a table is laid out alike on any number of ranks.
class RunBuilder {
 public:
  explicit RunBuilder(const plans::TableSink& table);

  // Takes rows from the front of the batch until the run is full, and returns how many.
  size_t append(const Batch& batch, const Vector& partitions);

  bool is_empty() const { return sizes_.empty(); }
  bool is_full() const { return sizes_.size() >= kSegmentRows || bytes_ >= kSegmentCountedBytes; }

  // Leaves the builder empty.
  SortedRun finish();

 private:
  const plans::TableSink& table_;
  std::vector<std::variant<VectorBuilder, TextColumnBuilder>> columns_;
  VectorBuilder partitions_{Representation::Integer};
  GrowingBuffer<uint32_t> sizes_;
  uint64_t bytes_ = 0;
};

}  // namespace ampsim::amp
