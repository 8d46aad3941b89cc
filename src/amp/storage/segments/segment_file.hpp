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

  // Calls action(position in partitions(), positions in `rows`) for ascending rows.
  template <class Action>
  void for_each_partition_of(const Selection& rows, Action action) const {
    for (const uint32_t* first = rows.begin(); first != rows.end();) {
      const auto next_start = std::upper_bound(starts_.begin(), starts_.end(), *first);
      const uint32_t* end = std::lower_bound(first, rows.end(), *next_start);
      action(next_start - starts_.begin() - 1, RowSpan{static_cast<size_t>(first - rows.begin()),
                                                       static_cast<size_t>(end - rows.begin())});
      first = end;
    }
  }

  ColumnReader& column(uint32_t position);

  // These need a primary index.
  uint32_t hash_of(size_t row) {
    file_.verify(hashes_array(), row, 1);
    return hashes_[row];
  }
  void append_hashes(std::span<const uint32_t> rows, GrowingBuffer<uint32_t>& hashes);
  // The rows of one hash among `rows`, which must lie in one partition. The search gallops away
  // from the `guess`, so a walk through ascending hashes is never worse than a merge.
  RowSpan rows_of_hash(uint32_t hash, RowSpan rows, size_t guess);

  // The counted bytes of each of these rows.
  Buffer<uint32_t> row_sizes(const Selection& rows);

 private:
  const ArrayEntry& hashes_array() const {
    return hashes_array_ != nullptr ? *hashes_array_ : file_.require(ArrayRole::RowHashes);
  }
  size_t first_row_from(uint64_t hash, RowSpan rows, size_t guess);

  FileReader file_;
  Buffer<PartitionTotals> partitions_;
  std::vector<size_t> starts_;
  std::unordered_map<uint32_t, ColumnReader> columns_;
  const ArrayEntry* hashes_array_;
  Buffer<uint32_t> hashes_;
};

}  // namespace ampsim::amp
