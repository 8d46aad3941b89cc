#pragma once

#include <unordered_map>

#include "amp/storage/segments/column_reader.hpp"

namespace ampsim::amp {

// Rows first up to, but without, end.
struct RowSpan {
  size_t first = 0;
  size_t end = 0;

  size_t size() const { return end - first; }
};

// An open segment file or deletion file, with what is worth keeping from one statement to the next.
class SegmentFile {
 public:
  explicit SegmentFile(FileReader file);
  SegmentFile(const SegmentFile&) = delete;
  SegmentFile& operator=(const SegmentFile&) = delete;

  FileReader& file() { return file_; }
  size_t rows() const { return file_.rows(); }

  const Buffer<PartitionTotals>& partitions() const { return partitions_; }
  // By position in partitions().
  RowSpan partition_rows(size_t index) const { return {starts_[index], starts_[index + 1]}; }

  ColumnReader& column(uint32_t position);

  // The rows of one hash among `rows`, which must lie in one partition. The search gallops from the
  // first row, so a walk through ascending hashes is never worse than a merge.
  RowSpan rows_of_hash(uint32_t hash, RowSpan rows);

  // The counted bytes of each of these rows.
  Buffer<uint32_t> row_sizes(const Selection& rows);

 private:
  size_t first_row_from(uint64_t hash, RowSpan rows);

  FileReader file_;
  Buffer<PartitionTotals> partitions_;
  std::vector<size_t> starts_;
  std::unordered_map<uint32_t, ColumnReader> columns_;
  const ArrayEntry* hashes_array_ = nullptr;
  Buffer<uint32_t> hashes_;
};

}  // namespace ampsim::amp
