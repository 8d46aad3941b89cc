#pragma once

#include <deque>

#include "amp/operator.hpp"
#include "amp/storage/segments/touched_blocks.hpp"
#include "amp/storage/writing/repeated_hashes.hpp"
#include "amp/storage/writing/segment_update.hpp"
#include "amp/storage/writing/sorted_run.hpp"
#include "plans/report.hpp"

namespace ampsim::amp {

class SegmentDeletion;

// One AMP's part in one TableSink. It never changes or removes a file that the catalog may name.
class TableWriter {
 public:
  TableWriter(AmpFolder& folder, const plans::TableSink& table, plans::AmpMeters& meters);

  // In this order: row ids refer to the segments as the plan listed them.
  void delete_rows(Operator& row_ids);
  void insert_rows(Operator& rows);
  plans::TableChange finish();

 private:
  void apply_deletion(plans::Segment& segment, const SegmentDeletion& deletion);
  void apply_update(size_t position, SegmentDeletion& marked);
  Flags rows_that_may_clash(const SegmentReader& reader, const SegmentUpdate& update);
  void replace_columns(plans::Segment& segment, const SegmentReader& reader,
                       const SegmentUpdate& update);
  void remove_if_own(const plans::StoredFile& file);
  std::optional<Batch> next_rows(Operator& new_rows);
  void insert_run(SortedRun run);
  SortedRun without_duplicates(const SortedRun& run);
  uint64_t counted_io() const;
  void merge_small_segments();
  plans::Segment rewrite(std::vector<plans::Segment> segments);
  plans::Segment write_segment(const SortedRun& run);

  AmpFolder& folder_;
  const plans::TableSink& table_;
  plans::AmpMeters& meters_;
  plans::TableChange change_;
  std::vector<SegmentReader> original_segments_;
  TouchedBlocks touched_blocks_;
  std::optional<RepeatedHashes> repeated_hashes_;
  std::deque<SegmentUpdate> moved_rows_;  // Deleted by an update, and still to be added again.
  size_t moved_rows_read_ = 0;            // Of the first of them.
  uint64_t first_file_id_;
  uint64_t next_file_id_;
  bool has_added_segment_ = false;
  uint64_t deleted_bytes_ = 0;
  uint64_t inserted_bytes_ = 0;
};

}  // namespace ampsim::amp
