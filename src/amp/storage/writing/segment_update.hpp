#pragma once

#include "amp/storage/segments/segment_reader.hpp"
#include "core/batch.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// What a replacement file holds: some columns of a segment, for every row that it stores.
struct Replacements {
  std::vector<std::pair<uint32_t, Vector>> columns;
  Buffer<uint32_t> sizes;  // Counted bytes.
  Buffer<PartitionTotals> stored_partitions;
  Buffer<PartitionTotals> live_partitions;
};

// New values for some columns of some rows of one segment. Many rows are best served by replacing
// those columns, and few by deleting the rows and adding them again.
class SegmentUpdate {
 public:
  // The segment and the table must outlive this. `parts` are rows of the update's spool.
  SegmentUpdate(const SegmentReader& segment, const plans::TableSink& table,
                std::span<const Batch> parts);

  size_t rows() const { return rows_.size(); }
  const Selection& row_numbers() const { return rows_; }
  // Of those at these positions in row_numbers().
  SegmentUpdate part(const Selection& positions) const {
    return {segment_, table_, std::array{values_.select(positions)}};
  }
  // The counted bytes of the updated rows.
  uint64_t bytes_before() const { return bytes_before_; }
  uint64_t bytes_after() const { return bytes_after_; }

  bool is_worth_replacing() const;
  Replacements replacements() const;
  // Some of the updated rows, with all the table's columns.
  Batch whole_rows(size_t first, size_t count) const;

 private:
  // Null for a column that is not updated.
  const Vector* values_of(uint32_t column) const;
  void measure_rows();
  Vector replaced_column(uint32_t column, const Selection& sources) const;
  Buffer<PartitionTotals> with_new_sizes(const Buffer<PartitionTotals>& partitions) const;

  const SegmentReader& segment_;
  const plans::TableSink& table_;
  Batch values_;    // The row id, then the new values.
  Selection rows_;  // Ascending.
  Buffer<uint32_t> sizes_before_;
  Buffer<uint32_t> sizes_after_;
  uint64_t bytes_before_ = 0;
  uint64_t bytes_after_ = 0;
};

}  // namespace ampsim::amp
