#include "pe/optimizer/joins/join_method.hpp"

#include <algorithm>
#include <cmath>

#include "core/settings.hpp"
#include "pe/optimizer/joins/costs.hpp"
#include "pe/optimizer/steps/slicer.hpp"

namespace ampsim::pe::optimizer {
namespace {

using plans::JoinMethod;

class MethodChooser {
 public:
  MethodChooser(JoinTree& join, const JoinEdge& edge, const JoinContext& context)
      : join_(join), edge_(edge), estimator_(context.estimator), settings_(context.settings) {}

  void choose() {
    if (!edge_.keys.empty()) {
      for (const size_t side : {kLeft, kRight}) eliminate_partitions(side);
      consider_hash_join();
      for (const size_t side : {kLeft, kRight}) consider_nested_join(side);
      consider_merge_joins();
    }
    // With keys it is a last resort, since a side that is thought tiny may not be.
    if (edge_.keys.empty() || best_.cost >= cost::kSwitchedOff) consider_product_join();
    if (edge_.keys.empty() && !edge_.bounds.empty() && settings_.range_join) consider_range_join();

    join_.cost += best_.cost;
    for (const size_t side : {kLeft, kRight}) join_.inputs[side].ordering = best_.orderings[side];
    if (best_.looked_up) join_.inputs[*best_.looked_up].narrowing = Narrowing::RowHashes;
    join_.in_hash_order = leaves_rows_in_order();
    join_.choice = std::move(best_.choice);
  }

 private:
  struct Candidate {
    JoinMethodChoice choice;
    std::array<Ordering, 2> orderings{};
    std::optional<size_t> looked_up;
    double cost = HUGE_VAL;
  };

  // By the keys that place the result, which are not always the ones that the merge went by.
  bool leaves_rows_in_order() const {
    if (best_.choice.method != JoinMethod::Merge || edge_.kind == logical::JoinKind::Full)
      return false;
    const auto placing = edge_.keys_in_place(kLeft, join_.placement, true);
    return placing && std::ranges::is_permutation(*placing, best_.choice.ordering_keys);
  }

  double rows(size_t side) const { return join_.inputs[side].busiest_rows; }

  // The side's table, if the join reads it where it lies.
  const StoredTable* table(size_t side) const {
    const JoinInput& input = join_.inputs[side];
    return is_in_place(side) ? input.tree->table : nullptr;
  }

  // A side whose keys narrow the other, or that is split by hot values, is spooled first.
  bool is_in_place(size_t side) const {
    const JoinInput& others = join_.inputs[other(side)];
    return join_.inputs[side].move == Move::Stay && others.hot_values.empty() &&
           others.narrowing == Narrowing::None;
  }

  std::optional<KeyList> keys_in_order(size_t side) const {
    const JoinTree& tree = *join_.inputs[side].tree;
    if (!is_in_place(side) || (tree.table == nullptr && !tree.in_hash_order)) return std::nullopt;
    return edge_.keys_in_place(side, tree.placement, true);
  }

  // Only an inner join treats its sides alike; a mark or a single match is always the left row's.
  size_t smaller_side(bool any_kind) const {
    const logical::JoinKind kind = edge_.kind;
    const bool may_swap = any_kind
                              ? kind != logical::JoinKind::Mark && kind != logical::JoinKind::Single
                              : kind == logical::JoinKind::Inner;
    return may_swap && rows(kLeft) < rows(kRight) ? kLeft : kRight;
  }

  // A merge by only some of the keys compares every pair that agrees in those: a hidden product
  // join.
  double futile_comparisons(const KeyList& ordering_keys) const {
    if (!settings_.cost_hash_collisions) return 0;
    if (ordering_keys.empty() || ordering_keys.size() == edge_.keys.size()) return 0;
    const double values =
        std::max(estimator_.distinct_values(edge_.keys_of(kLeft, ordering_keys)),
                 estimator_.distinct_values(edge_.keys_of(kRight, ordering_keys)));
    const double values_on_amp = std::max(values * join_.placement.busiest_share, 1.0);
    const double pairs = rows(kLeft) * rows(kRight) / values_on_amp;
    return std::max(pairs - rows(kLeft) - rows(kRight), 0.0);
  }

  void offer(Candidate candidate, bool is_enabled) {
    if (!is_enabled) candidate.cost += cost::kSwitchedOff;
    candidate.cost += futile_comparisons(candidate.choice.ordering_keys) * cost::kProbeRow;
    if (candidate.cost < best_.cost) best_ = std::move(candidate);
  }

  // Dynamic partition elimination: the other side's keys say which partitions can match.
  void eliminate_partitions(size_t side) {
    const StoredTable* stored = table(side);
    if (stored == nullptr || !settings_.dynamic_partition_elimination || edge_.preserves(side)) {
      return;
    }
    const JoinInput& others = join_.inputs[other(side)];
    for (size_t level = 0; level < stored->levels.size(); ++level) {
      const auto& [number, count] = stored->levels[level];
      const double share_read = others.busiest_rows / count;
      const double saving = stored->scan_cost * (1 - share_read) - cost::kStep;
      if (saving <= 0 || !edge_.on_other_side(number, side)) continue;
      JoinInput& input = join_.inputs[side];
      input.narrowing = Narrowing::Partitions;
      input.narrowed_level = level;
      input.busiest_rows *= share_read;
      join_.cost -= saving;
      return;
    }
  }

  void consider_product_join() {
    offer({.choice = {.is_product = true, .build = smaller_side(true)},
           .cost = rows(kLeft) * rows(kRight) * cost::kProbeRow},
          settings_.product_join);
  }

  // A probe row's search can end at its first match, but a build row's cannot.
  void consider_range_join() {
    const bool is_existence =
        edge_.kind == logical::JoinKind::Semi || edge_.kind == logical::JoinKind::Anti;
    const size_t build = smaller_side(!is_existence);
    offer({.choice = {.method = JoinMethod::Range, .build = build},
           .cost = rows(build) * cost::kSortRow + rows(other(build)) * cost::kRangeSearch},
          true);
  }

  // Sides that are placed by their keys are joined in slices, but a duplicated one cannot be.
  double text_cache_misses(size_t build) const {
    const double lines = edge_.cache_lines_of_key();
    const bool is_duplicated = join_.inputs[build].move == Move::Duplicate;
    if (!is_duplicated || rows(build) * lines < kFewestSlices * settings_.slice_rows) return 0;
    return (rows(kLeft) + rows(kRight)) * (lines - 1);
  }

  bool fits_hash_table(size_t side) const {
    return rows(side) * join_.inputs[side].tree->row_bytes <= settings_.hash_join_memory;
  }

  // A stored table fills a hash table from front to back, which beyond the cache is worth some
  // rows.
  size_t hashed_side() const {
    constexpr double kWorthOfOrder = 1.5;
    const size_t smaller = smaller_side(true);
    const size_t larger = other(smaller);
    const auto is_stored_in_order = [&](size_t side) {
      return table(side) != nullptr && edge_.keys.size() == 1 && keys_in_order(side);
    };
    const bool prefers_larger = edge_.kind == logical::JoinKind::Inner &&
                                rows(smaller) > kFewestSlices * settings_.slice_rows &&
                                rows(larger) < kWorthOfOrder * rows(smaller) &&
                                fits_hash_table(larger) && is_stored_in_order(larger) &&
                                !is_stored_in_order(smaller);
    return prefers_larger ? larger : smaller;
  }

  void consider_hash_join() {
    const size_t build = hashed_side();
    offer({.choice = {.build = build},
           .cost = rows(build) * cost::kBuildRow + rows(other(build)) * cost::kProbeRow +
                   text_cache_misses(build) * cost::kCacheMiss},
          settings_.hash_join && fits_hash_table(build));
  }

  // Each row of the other side looks its matches up by the table's primary index.
  void consider_nested_join(size_t side) {
    const StoredTable* stored = table(side);
    if (stored == nullptr || !settings_.nested_join || edge_.preserves(side) ||
        !keys_in_order(side) || join_.inputs[side].narrowing != Narrowing::None) {
      return;
    }
    // Without a partition's value, a lookup has to probe them all.
    const double lookups = std::max(rows(other(side)), 1.0) * stored->partitions;
    const double price = cost::kStep + lookups * cost::kLookup;
    if (price >= stored->scan_cost) return;
    offer({.choice = {.method = JoinMethod::Nested},
           .looked_up = side,
           .cost = price - stored->scan_cost},
          true);
  }

  void consider_merge_joins() {
    const std::array in_order{keys_in_order(kLeft), keys_in_order(kRight)};
    if (!in_order[kLeft] && !in_order[kRight]) {
      const KeyList& placing = join_.placing_keys;
      return consider_merge_joins(placing.empty() ? edge_.all_keys() : placing, {false, false});
    }
    for (const std::optional<KeyList>& keys : in_order) {
      if (!keys) continue;
      const auto is_ready = [&](size_t side) {
        return in_order[side] && std::ranges::is_permutation(*in_order[side], *keys);
      };
      consider_merge_joins(*keys, {is_ready(kLeft), is_ready(kRight)});
    }
  }

  // A side is ready if it is in order of these keys' hash, at least within each partition.
  void consider_merge_joins(const KeyList& keys, std::array<bool, 2> ready) {
    const auto is_partitioned = [&](size_t side) {
      return ready[side] && table(side) != nullptr && !table(side)->levels.empty();
    };
    Candidate merge{.choice = {JoinMethod::Merge, false, smaller_side(false), keys}};
    for (const size_t side : {kLeft, kRight}) {
      merge.orderings[side] = !ready[side] || is_partitioned(side) ? Ordering::Sorted
                              : table(side) != nullptr             ? Ordering::Stored
                                                                   : Ordering::AsItComes;
    }
    merge.cost = reading_cost(kLeft, merge) + reading_cost(kRight, merge);
    for (const size_t side : {kLeft, kRight}) {
      if (!is_partitioned(side)) continue;
      consider_rowkey_join(merge, side, is_partitioned(other(side)));
      consider_sliding_window(merge, side, is_partitioned(other(side)));
    }
    offer(std::move(merge), settings_.merge_join);
  }

  double reading_cost(size_t side, const Candidate& candidate) const {
    const double bytes = join_.inputs[side].tree->row_bytes;
    const double sorting = cost::kSortRow + bytes * cost::kSpoolByte * (is_in_place(side) ? 2 : 1);
    return rows(side) *
           (cost::kMergeRow + (candidate.orderings[side] == Ordering::Sorted ? sorting : 0));
  }

  // Partition by partition. The other side either has the same partitioning, or is spooled with it.
  void consider_rowkey_join(Candidate candidate, size_t side, bool other_is_partitioned) {
    const std::span<const logical::PartitionLevel> levels = table(side)->levels;
    bool is_alike = other_is_partitioned && table(other(side))->levels.size() == levels.size();
    for (size_t level = 0; level < levels.size(); ++level) {
      const std::optional<Expression> number = edge_.on_other_side(levels[level].number, side);
      if (!number) return;
      is_alike = is_alike && *number == table(other(side))->levels[level].number;
    }
    candidate.choice.method = JoinMethod::RowkeyMerge;
    candidate.choice.partitioned = side;
    candidate.orderings[side] = Ordering::Stored;
    candidate.orderings[other(side)] = is_alike ? Ordering::Stored : Ordering::Sorted;
    candidate.cost = reading_cost(kLeft, candidate) + reading_cost(kRight, candidate);
    offer(std::move(candidate), settings_.rowkey_join && (is_alike || settings_.partitioned_spool));
  }

  // Only so many partitions can be open at once, and the other side is read again for each window.
  void consider_sliding_window(Candidate candidate, size_t side, bool other_is_partitioned) {
    const logical::JoinKind kind = edge_.kind;
    if (kind == logical::JoinKind::Full || (side == kRight && kind != logical::JoinKind::Inner))
      return;
    const size_t reread = other(side);
    candidate.choice.method = JoinMethod::SlidingWindow;
    candidate.choice.build = reread;
    candidate.orderings[side] = Ordering::Windows;
    if (other_is_partitioned) candidate.orderings[reread] = Ordering::Stored;
    const double windows = std::ceil(table(side)->partitions / settings_.partition_contexts);
    const double rescan =
        candidate.orderings[reread] == Ordering::Stored ? table(reread)->scan_cost : 0;
    // Merging the partitions of a window costs as much again as the join.
    candidate.cost = 2 * reading_cost(side, candidate) + windows * reading_cost(reread, candidate) +
                     (windows - 1) * rescan;
    offer(std::move(candidate), settings_.sliding_window_join);
  }

  JoinTree& join_;
  const JoinEdge& edge_;
  const Estimator& estimator_;
  const Settings& settings_;
  Candidate best_;
};

}  // namespace

void choose_join_method(JoinTree& join, const JoinEdge& edge, const JoinContext& context) {
  MethodChooser(join, edge, context).choose();
}

}  // namespace ampsim::pe::optimizer
