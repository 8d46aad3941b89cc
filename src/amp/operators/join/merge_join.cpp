#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/join/join.hpp"
#include "amp/operators/join/join_keys.hpp"
#include "amp/operators/join/joiner.hpp"
#include "amp/operators/join/ordered_input.hpp"
#include "amp/operators/keys/key_equality.hpp"
#include "amp/operators/rows.hpp"
#include "amp/spool/spool_writer.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

RowGroups groups_of_runs(const PlacedRows& placed) {
  const size_t rows = placed.rows.rows();
  if (placed.run_count() == rows) return {};
  Selection starts(placed.run_count() + 1);
  *std::copy_n(placed.runs.first_rows.begin(), placed.run_count(), starts.begin()) =
      static_cast<uint32_t>(rows);
  return {starts, consecutive_rows(0, rows)};
}

// Holds a stretch of whole runs of the build side, and joins to it the probe rows that fall there.
class MergeJoin final : public ChunkedOperator {
 public:
  MergeJoin(const plans::Join& join, StageInput probe, StageInput build,
            std::function<OperatorPointer()> reopen_build, StageContext& context)
      : join_(join),
        key_types_(comparison_types(join.keys)),
        joiner_(join, probe.types, build.types, context),
        probe_input_(join, &plans::JoinKey::probe, std::move(probe), context),
        build_input_(join, &plans::JoinKey::build, std::move(build), context),
        reopen_build_(std::move(reopen_build)),
        lone_build_rows_(context.workspace()) {}

 private:
  std::optional<Batch> next_chunk() override {
    if (!joiner_.is_done()) return joiner_.resume();
    if (!has_probe_runs()) return next_build_rows_alone();
    const MergePlace place = probe_.places[probe_run_];
    if (place < last_probed_) rewind_build();
    while (!build_ended_ && (build_.run_count() == 0 || build_.last_place() < place)) {
      advance_build();
    }
    return join_probe_runs();
  }

  bool has_probe_runs() {
    if (probe_run_ < probe_.run_count()) return true;
    std::optional<PlacedRows> placed = probe_input_.next();
    if (!placed) return false;
    probe_ = *std::move(placed);
    probe_run_ = rising_until_ = 0;
    build_run_of_ = Selection(probe_.run_count());
    return true;
  }

  void rewind_build() {
    ensure(
        join_.method == plans::JoinMethod::SlidingWindow && joiner_.output().build == Alone::None,
        "a merge join's probe side is in order");
    build_input_.restart(reopen_build_());
    build_ = PlacedRows();
    build_ended_ = false;
  }

  void advance_build() {
    const Batch alone = joiner_.build_rows_alone();
    if (alone.rows() > 0) lone_build_rows_.add(alone);
    std::optional<PlacedRows> placed = build_input_.next_whole_runs();
    build_ended_ = !placed;
    build_ = placed ? *std::move(placed) : PlacedRows();
    groups_ = groups_of_runs(build_);
    joiner_.set_build(build_ended_ ? std::vector<Batch>() : std::vector{build_.rows});
  }

  Batch join_probe_runs() {
    const size_t first_run = probe_run_;
    const MergePlaces ahead = probe_.places.slice(first_run, probe_.run_count() - first_run);
    if (rising_until_ == first_run) rising_until_ += ahead.rising_count();
    MergePlaces places = ahead.slice(0, rising_until_ - first_run);
    if (!build_ended_) places = places.slice(0, places.count_up_to(build_.last_place()));
    probe_run_ += places.size();
    last_probed_ = places.back();
    match_places(places, build_.places, &build_run_of_[first_run]);

    const size_t first = probe_.first_row(first_run);
    const size_t count = probe_.first_row(probe_run_) - first;
    const Selection build_runs =
        count == places.size()
            ? build_run_of_.slice(first_run, count)
            : gather(build_run_of_.data(), probe_.runs.run_of_row.slice(first, count));
    const Batch keys = probe_.keys.slice(first, count);
    PairCursor candidates(groups_, matchable(Matches::of_all_rows(build_runs), keys));
    return joiner_.start(probe_.rows.slice(first, count), std::move(candidates),
                         [this, keys](const RowPairs& pairs) { return equal_keys(keys, pairs); });
  }

  Matches matchable(Matches matches, const Batch& all_keys) const {
    const Batch keys = keep_rows(all_keys, matches.rows);
    Flags unmatchable = unmatchable_rows(join_.keys, keys);
    if (join_.partitions) {
      unmatchable = either_null(unmatchable, keys.column(join_.keys.size()).nulls());
    }
    if (unmatchable.empty()) return matches;
    const Selection kept = rows_without_flag(unmatchable.data(), unmatchable.size());
    return {keep_rows(matches.rows, kept), keep_rows(matches.ids, kept)};
  }

  Selection equal_keys(const Batch& probe_keys, const RowPairs& pairs) const {
    const Flags differ =
        differing_keys(probe_keys.select(pairs.probe), build_.keys.select(pairs.build), key_types_);
    return rows_without_flag(differ.data(), differ.size());
  }

  // They wait for the end of the probe side, or the order would depend on where the batches end.
  std::optional<Batch> next_build_rows_alone() {
    if (joiner_.output().build == Alone::None) return std::nullopt;
    while (!build_ended_) advance_build();
    if (!lone_rows_reader_) lone_rows_reader_ = read_shares({lone_build_rows_.finish()});
    return lone_rows_reader_->next();
  }

  const plans::Join& join_;
  std::vector<Type> key_types_;
  Joiner joiner_;
  OrderedInput probe_input_;
  OrderedInput build_input_;
  std::function<OperatorPointer()> reopen_build_;

  PlacedRows probe_;
  size_t probe_run_ = 0;     // The first that is still to be joined.
  size_t rising_until_ = 0;  // The run at which the order next goes backwards.
  MergePlace last_probed_ = kFirstPlace;
  Selection build_run_of_;

  PlacedRows build_;
  RowGroups groups_;
  bool build_ended_ = false;
  SpoolWriter lone_build_rows_;
  OperatorPointer lone_rows_reader_;
};

}  // namespace

OperatorPointer open_merge_join(const plans::Join& join, StageInput probe, StageInput build,
                                std::function<OperatorPointer()> reopen_build,
                                StageContext& context) {
  return std::make_unique<MergeJoin>(join, std::move(probe), std::move(build),
                                     std::move(reopen_build), context);
}

}  // namespace ampsim::amp
