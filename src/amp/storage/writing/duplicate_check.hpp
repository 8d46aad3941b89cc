#pragma once

#include "amp/storage/segments/segment_reader.hpp"
#include "amp/storage/writing/row_comparison.hpp"
#include "amp/storage/writing/sorted_run.hpp"
#include "core/error.hpp"

namespace ampsim::amp {

// Enforces a unique primary index and a SET table's rule on one run of new rows. Only rows of one
// partition and row hash can clash. Those are compared pair by pair, as Teradata does it, which is
// why a SET table with many rows to an index value is slow to fill.
class DuplicateCheck {
 public:
  static bool is_needed(const plans::TableSink& table);

  // Both must outlive the check.
  DuplicateCheck(const plans::TableSink& table, const SortedRun& run);

  // Each fails with 2801 or 2802, or notes the duplicates to drop. The first must come first.
  void compare_new_rows();
  void compare_with(const SegmentReader& segment);

  Selection kept_rows() const { return rows_without_flag(dropped_.data(), dropped_.size()); }

  // For each new row, the rows of its hash that the table holds by the time it arrives.
  uint64_t comparisons() const;

 private:
  template <class Action>
  void for_each_group(RowSpan rows, Action action) const;
  template <class Action>
  void for_each_partition(Action action) const;

  void compare_within(std::vector<RowSpan> groups, Selection rows);
  void compare_partition(RowSpan new_rows, const SegmentReader& segment, RowSpan stored_rows);
  bool keys_may_overlap(SegmentFile& file) const;
  bool judge(const RowPairs& pairs, const RowSource& earlier);
  [[noreturn]] void fail_on_row(ErrorCode code, const char* what, size_t row) const;

  const plans::TableSink& table_;
  const SortedRun& run_;
  RowSource new_rows_;
  Buffer<PartitionTotals> partitions_;
  // Rows clash if they agree in the first list, and are duplicates if they also do in the second.
  std::vector<uint32_t> clash_columns_;
  std::vector<uint32_t> other_columns_;
  Flags dropped_;
  uint64_t stored_comparisons_ = 0;
};

}  // namespace ampsim::amp
