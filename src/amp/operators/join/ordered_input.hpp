#pragma once

#include <deque>

#include "amp/operators/join/merge_places.hpp"
#include "amp/operators/keys/runs.hpp"
#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Rows in runs that each share one place.
struct PlacedRows {
  Batch rows;
  Batch keys;  // The join's keys, then the partition number if it has one.
  Runs runs;
  MergePlaces places;  // One for each run.

  size_t run_count() const { return places.size(); }
  MergePlace last_place() const { return places.back(); }
  size_t first_row(size_t run) const {
    return run < run_count() ? runs.first_rows[run] : rows.rows();
  }
};

// One side of a merge join.
class OrderedInput {
 public:
  // `side` picks this input's half of each key.
  OrderedInput(const plans::Join& join, expr::Expression plans::JoinKey::*side, StageInput input,
               StageContext& context);

  void restart(OperatorPointer rows);

  // Use one or the other. The second needs rising places, and never splits a run.
  std::optional<PlacedRows> next();
  std::optional<PlacedRows> next_whole_runs();

 private:
  Buffer<uint32_t> hashes_of(const Batch& rows, const Batch& keys) const;
  PlacedRows place(Batch rows, Batch keys) const;
  PlacedRows collect_split_run();
  bool has_read_ahead(size_t batches);

  const plans::Join& join_;
  bool has_hash_;
  StageInput input_;
  Workspace& workspace_;
  Projection keys_;
  std::deque<PlacedRows> read_ahead_;
  MergePlace last_read_ = kFirstPlace;
};

}  // namespace ampsim::amp
