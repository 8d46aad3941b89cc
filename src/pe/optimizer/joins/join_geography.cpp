#include "pe/optimizer/joins/join_geography.hpp"

#include <algorithm>
#include <utility>

#include "core/settings.hpp"
#include "pe/catalog/statistics.hpp"
#include "pe/optimizer/joins/costs.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;

struct Geography {
  std::array<Move, 2> moves{Move::Stay, Move::Stay};
  KeyList keys;
};

std::vector<Geography> possible_geographies(const Placement& left, const Placement& right,
                                            const JoinEdge& edge) {
  const auto left_keys = edge.keys_in_place(kLeft, left, false);
  const auto right_keys = edge.keys_in_place(kRight, right, false);
  if (left_keys && right_keys && std::ranges::is_permutation(*left_keys, *right_keys)) {
    return {{.keys = *left_keys}};
  }
  if (left.only_amp && left.only_amp == right.only_amp) return {Geography{}};

  std::vector<Geography> found;
  if (left_keys) found.push_back({{Move::Stay, Move::Redistribute}, *left_keys});
  if (right_keys) found.push_back({{Move::Redistribute, Move::Stay}, *right_keys});
  const auto move_of = [&](const Placement& placement) {
    return edge.keys.empty() && placement.only_amp == 0U ? Move::Stay : Move::Redistribute;
  };
  found.push_back({{move_of(left), move_of(right)}, edge.all_keys()});
  // A side whose rows are kept or dropped one by one must be seen only once.
  if (edge.kind != JoinKind::Full) found.push_back({{Move::Stay, Move::Duplicate}});
  if (edge.kind == JoinKind::Inner) found.push_back({{Move::Duplicate, Move::Stay}});
  return found;
}

// This product's model of why the classic optimizer duplicates large tables: it has no confidence
// in the spread of an expression without statistics, or of a column of an outer join's spool.
bool is_spread_unknown(const JoinInput& input, std::span<const Expression* const> keys,
                       const Estimator& estimator) {
  return input.tree->has_outer_join || std::ranges::all_of(keys, [&](const Expression* key) {
           return !key->is_column() && estimator.profile(*key).statistics == nullptr;
         });
}

// Picks the values that would each give one AMP half as much again as its fair share, and returns
// the share of the most frequent value that is left.
double take_hot_values(JoinInput& input, const ColumnStatistics& statistics, double even_share) {
  constexpr double kFewestHotRows = 1000;
  for (const FrequentValue& frequent : statistics.frequent_values) {
    const double share = frequent.rows / std::max<double>(statistics.rows, 1);
    if (share < even_share / 2 || share * input.tree->size.rows < kFewestHotRows) return share;
    input.hot_values.push_back(frequent.values.front());
  }
  return 0;
}

class GeographyCoster {
 public:
  GeographyCoster(JoinTree& join, const JoinEdge& edge, const JoinContext& context)
      : join_(join), edge_(edge), context_(context), estimator_(context.estimator) {}

  void cost() {
    for (const size_t side : {kLeft, kRight}) arrive(side);
    if (context_.settings.join_filters) consider_join_filter();
    place_result();
  }

 private:
  void arrive(size_t side) {
    JoinInput& input = join_.inputs[side];
    input.busiest_share = input.move == Move::Stay        ? input.tree->placement.busiest_share
                          : input.move == Move::Duplicate ? 1
                                                          : redistributed_share(side);
    input.busiest_rows = input.tree->size.rows * input.busiest_share;
    join_.cost += input.tree->cost;
    if (input.move != Move::Stay) join_.cost += cost::kStep + moving_cost(input);
    if (!input.hot_values.empty()) {
      const JoinTree& split = *join_.inputs[other(side)].tree;
      join_.cost += 2 * cost::kStep + split.size.rows * split.placement.busiest_share *
                                          split.row_bytes * cost::kSpoolByte;
    }
  }

  static double moving_cost(const JoinInput& input) {
    const JoinTree& tree = *input.tree;
    const double before = tree.placement.busiest_share;
    return tree.size.rows * (before * cost::kSendRow +
                             (before + input.busiest_share) * tree.row_bytes * cost::kMoveByte);
  }

  double redistributed_share(size_t side) {
    JoinInput& input = join_.inputs[side];
    const auto keys = edge_.keys_of(side, join_.placing_keys);
    if (keys.empty()) return 1;
    if (!context_.settings.keep_hot_keys_local) {
      if (is_spread_unknown(input, keys, estimator_)) return 1;
      return estimator_.busiest_share(keys, edge_.keeps_null_keys(side));
    }
    const bool nulls_match = std::ranges::any_of(edge_.keys, &KeyPair::nulls_match);
    input.keeps_nulls_local =
        edge_.preserves(side) && !nulls_match &&
        (input.tree->has_outer_join ||
         std::ranges::any_of(keys, [&](auto* key) { return estimator_.profile(*key).nullable; }));
    const ColumnStatistics* statistics = estimator_.profile(*keys.front()).statistics;
    const bool other_can_be_duplicated =
        edge_.kind == JoinKind::Inner || (side == kLeft && edge_.kind != JoinKind::Full);
    if (keys.size() > 1 || statistics == nullptr || nulls_match || !other_can_be_duplicated ||
        !join_.inputs[kLeft].hot_values.empty()) {
      return estimator_.busiest_share(keys, nulls_match);
    }
    const double even = estimator_.even_share();
    return std::min(even + take_hot_values(input, *statistics, even), 1.0);
  }

  // Duplicating only the other side's keys can spare a large input most of its redistribution.
  void consider_join_filter() {
    for (const size_t side : {kLeft, kRight}) {
      JoinInput& input = join_.inputs[side];
      if (input.move != Move::Redistribute || edge_.preserves(side) || edge_.keys.empty()) continue;
      const JoinTree& source = *join_.inputs[other(side)].tree;
      const double kept = edge_.matched_share(side, input.tree->size, source.size);
      double key_bytes = 0;
      for (const KeyPair& key : edge_.keys) key_bytes += expected_bytes(key.sides[side]->type);
      const double price =
          2 * cost::kStep + source.size.rows * (key_bytes * cost::kMoveByte + cost::kBuildRow) +
          source.size.rows * source.placement.busiest_share * source.row_bytes * cost::kSpoolByte +
          input.tree->size.rows * input.tree->placement.busiest_share * cost::kProbeRow;
      const double saving = (1 - kept) * moving_cost(input);
      if (saving <= price) continue;
      input.narrowing = Narrowing::JoinFilter;
      input.busiest_rows *= kept;
      join_.cost += price - saving;
      return;
    }
  }

  void place_result() {
    const auto& [left, right] = join_.inputs;
    const double share = std::max(left.move == Move::Duplicate ? 0 : left.busiest_share,
                                  right.move == Move::Duplicate ? 0 : right.busiest_share);
    join_.cost += join_.size.rows * share * (cost::kMatch + join_.row_bytes * cost::kSpoolByte);
    Placement& placement = join_.placement;
    if (!left.hot_values.empty() || !right.hot_values.empty()) {
      placement = {.busiest_share = share};
      return;
    }
    placement = (left.move == Move::Duplicate ? right : left).tree->placement;
    if (left.move == Move::Duplicate) return;
    if (left.move == Move::Redistribute) {
      placement = context_.graph.with_equal_columns(
          Placement::hashed_on(edge_.keys_of(kLeft, join_.placing_keys), share));
    }
    add_right_keys(placement);
    if (left.keeps_nulls_local || edge_.kind == JoinKind::Full) placement.let_nulls_stray();
    if (join_.placing_keys.empty()) return;
    placement.busiest_share = share;
    if (edge_.kind == JoinKind::Full) placement.only_amp.reset();
    if (edge_.kind == JoinKind::Inner && right.move == Move::Stay &&
        right.tree->placement.only_amp) {
      placement.only_amp = right.tree->placement.only_amp;
    }
  }

  // `placement` is the left rows'; the right side's keys now hold its values.
  void add_right_keys(Placement& placement) const {
    const JoinKind kind = edge_.kind;
    if (kind == JoinKind::Semi || kind == JoinKind::Anti || kind == JoinKind::Mark) return;
    if (kind == JoinKind::Full) return add_placing_keys_of_right(placement);
    for (HashKey& hash_key : placement.keys) {
      for (const KeyPair& key : edge_.keys) {
        const auto [left, right] = key.sides;
        if (!right->is_column() || !hash_key.holds(*left, false)) continue;
        const bool exact = kind == JoinKind::Inner && hash_key.holds(*left, true);
        if (hash_key.holds(*right, exact)) continue;
        (exact ? hash_key.equal : hash_key.equal_or_null).push_back(right->column);
      }
    }
  }

  // A right row without a partner lies where these put it, whatever its other keys hold.
  void add_placing_keys_of_right(Placement& placement) const {
    for (size_t index = 0; index < join_.placing_keys.size(); ++index) {
      const Expression& right = *edge_.keys[join_.placing_keys[index]].sides[kRight];
      if (right.is_column()) placement.keys[index].equal_or_null.push_back(right.column);
    }
  }

  JoinTree& join_;
  const JoinEdge& edge_;
  const JoinContext& context_;
  const Estimator& estimator_;
};

}  // namespace

std::vector<JoinTree> join_geographies(const JoinTree& join, const JoinEdge& edge,
                                       const JoinContext& context) {
  std::vector<JoinTree> choices;
  for (Geography& geography : possible_geographies(join.inputs[kLeft].tree->placement,
                                                   join.inputs[kRight].tree->placement, edge)) {
    JoinTree& choice = choices.emplace_back(join);
    choice.inputs[kLeft].move = geography.moves[kLeft];
    choice.inputs[kRight].move = geography.moves[kRight];
    choice.placing_keys = std::move(geography.keys);
    GeographyCoster(choice, edge, context).cost();
  }
  return choices;
}

}  // namespace ampsim::pe::optimizer
