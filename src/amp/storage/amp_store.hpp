#pragma once

#include <span>

#include "amp/operator.hpp"
#include "amp/storage/amp_folder.hpp"
#include "plans/report.hpp"
#include "plans/table_sink.hpp"

// docs/storage.md describes the files.
namespace ampsim::amp {

// One AMP's rows of all tables. It remembers nothing about them: each plan names its segments.
class AmpStore {
 public:
  // `storage` must outlive the store. Touches nothing on disk.
  AmpStore(RankStorage& storage, uint32_t amp) : folder_(storage, amp) {}

  AmpFolder& folder() { return folder_; }

  // During a reconfig: a folder that this AMP's scans of the former map read.
  void adopt_former_folder(AmpFolder folder) { former_folders_.push_back(std::move(folder)); }

  // Reads this AMP's segments among those listed, and adds to rows_read and io_count. The store
  // and `scan` must outlive the operator; its batches keep their own memory alive. `lookup_rows` is
  // the spool of scan.lookup, if it has one.
  OperatorPointer scan(const plans::TableScan& scan, plans::AmpMeters& meters,
                       OperatorPointer lookup_rows = nullptr);

  // Deletes the rows whose ids `deleted_ids` gives (it may be null), then adds all of `new_rows`.
  // Adds to rows_kept, io_count and duplicate_comparisons. The new files are durable only after
  // RankStorage::sync.
  plans::TableChange apply(const plans::TableSink& sink, Operator& new_rows, Operator* deleted_ids,
                           plans::AmpMeters& meters);

 private:
  AmpFolder folder_;
  std::vector<AmpFolder> former_folders_;
};

}  // namespace ampsim::amp
