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
  plans::HashRange hash_range() const;
};

// Collects rows into a run. Where a run ends depends only on the rows, never on how they were cut
// into batches, so that a table is laid out alike on any number of ranks. If they come in order of
// hash slice, it ends between two slices, and no two of the segments share a row hash.
class RunBuilder {
 public:
  // Without `amp_count` it pays no heed to slices.
  explicit RunBuilder(const plans::TableSink& table, std::optional<uint32_t> amp_count = {});

  // Takes rows from the front of the batch until the run is full, and returns how many.
  size_t append(const Batch& batch, const Vector& partitions);

  bool is_empty() const { return sizes_.empty(); }
  bool is_full() const { return is_full_; }

  // Leaves the builder empty.
  SortedRun finish();

 private:
  struct Fill {
    size_t rows = 0;
    uint64_t bytes = 0;

    bool fills_segment() const { return rows >= kSegmentRows || bytes >= kSegmentCountedBytes; }
  };

  size_t make_room(const Buffer<uint32_t>& sizes, const Buffer<uint32_t>& hashes);
  bool has_room_for_another_slice() const;

  const plans::TableSink& table_;
  std::vector<std::variant<VectorBuilder, TextColumnBuilder>> columns_;
  VectorBuilder partitions_{Representation::Integer};
  GrowingBuffer<uint32_t> sizes_;
  GrowingBuffer<uint32_t> hashes_;
  Fill fill_;
  bool is_full_ = false;

  uint32_t slice_count_;
  uint32_t highest_slice_ = 0;
  Fill fill_before_highest_;
};

}  // namespace ampsim::amp
