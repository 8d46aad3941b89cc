#include "pe/optimizer/joins/join_choices.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;
using Side = const Expression* KeyPair::*;

// Costs are roughly nanoseconds of this engine on one core. Only their ratios matter.
constexpr double kStepCost = 5000;
constexpr double kSendRowCost = 2;
constexpr double kMoveByteCost = 0.15;  // Paid by sender and receiver alike.
constexpr double kSpoolByteCost = 0.1;
constexpr double kBuildRowCost = 6;
constexpr double kProbeRowCost = 1.5;
constexpr double kMatchCost = 3;

// A side's rows at the time of the join, and what it cost to get them there.
struct Arrival {
  double busiest_share = 1;
  double busiest_rows = 0;
  double cost = 0;
};

Arrival arrive(const JoinTree& input, Move move, double redistributed_share) {
  const double rows = input.size.rows;
  const double before = input.placement.busiest_share;
  if (move == Move::Stay) return {before, rows * before, input.cost};
  const double after = move == Move::Duplicate ? 1 : redistributed_share;
  const double moving =
      rows * (before * kSendRowCost + (before + after) * input.row_bytes * kMoveByteCost);
  return {after, rows * after, input.cost + kStepCost + moving};
}

// The edge's keys whose values on this side are the ones that placed its rows, if there are such.
std::optional<std::vector<size_t>> keys_in_place(const Placement& placement, const JoinEdge& edge,
                                                 Side side) {
  if (placement.keys.empty()) return std::nullopt;
  std::vector<size_t> indexes;
  for (const HashKey& hash_key : placement.keys) {
    const auto found = std::ranges::find_if(edge.keys, [&](const KeyPair& key) {
      return hash_key.holds(*(key.*side), key.nulls_match);
    });
    if (found == edge.keys.end()) return std::nullopt;
    indexes.push_back(found - edge.keys.begin());
  }
  return indexes;
}

std::vector<Geography> geographies(const Placement& left, const Placement& right,
                                   const JoinEdge& edge) {
  const auto left_keys = keys_in_place(left, edge, &KeyPair::left);
  const auto right_keys = keys_in_place(right, edge, &KeyPair::right);
  if (left_keys && right_keys && std::ranges::is_permutation(*left_keys, *right_keys)) {
    return {{Move::Stay, Move::Stay, *left_keys}};
  }
  if (left.only_amp && left.only_amp == right.only_amp) return {Geography{}};

  std::vector<Geography> found;
  if (left_keys) found.push_back({Move::Stay, Move::Redistribute, *left_keys});
  if (right_keys) found.push_back({Move::Redistribute, Move::Stay, *right_keys});
  std::vector<size_t> all_keys(edge.keys.size());
  std::iota(all_keys.begin(), all_keys.end(), 0);
  const auto move_of = [&](const Placement& placement) {
    return all_keys.empty() && placement.only_amp == 0U ? Move::Stay : Move::Redistribute;
  };
  found.push_back({move_of(left), move_of(right), all_keys});
  // A side whose unmatched rows count must be seen only once.
  if (edge.kind != JoinKind::Full) found.push_back({Move::Stay, Move::Duplicate});
  if (edge.kind == JoinKind::Inner) found.push_back({Move::Duplicate, Move::Stay});
  return found;
}

// `placement` is the left rows' at the time of the join; the right side's keys now hold its values.
void add_right_keys(Placement& placement, const JoinEdge& edge) {
  if (edge.kind == JoinKind::Semi || edge.kind == JoinKind::Anti || edge.kind == JoinKind::Mark) {
    return;
  }
  for (HashKey& hash_key : placement.keys) {
    for (const KeyPair& key : edge.keys) {
      if (!key.right->is_column() || !hash_key.holds(*key.left, false)) continue;
      const bool exact = edge.kind == JoinKind::Inner && hash_key.holds(*key.left, true);
      if (hash_key.holds(*key.right, exact)) continue;
      (exact ? hash_key.equal : hash_key.equal_or_null).push_back(key.right->column);
    }
    if (edge.kind == JoinKind::Full) {
      std::ranges::copy(std::exchange(hash_key.equal, {}),
                        std::back_inserter(hash_key.equal_or_null));
    }
  }
}

Placement joined_placement(const JoinTree& join, const JoinEdge& edge, const JoinGraph& graph,
                           double busiest_share) {
  const Geography& geography = join.geography;
  const Placement& left = join.left->placement;
  const Placement& right = join.right->placement;
  if (geography.left == Move::Duplicate) return right;
  Placement placement = left;
  if (geography.left == Move::Redistribute) {
    placement = graph.with_equal_columns(
        Placement::hashed_on(placing_keys(edge, geography, &KeyPair::left), busiest_share));
  }
  add_right_keys(placement, edge);
  if (geography.keys.empty()) return placement;
  placement.busiest_share = busiest_share;
  if (edge.kind == JoinKind::Full) placement.only_amp.reset();
  if (edge.kind == JoinKind::Inner && geography.right == Move::Stay && right.only_amp) {
    placement.only_amp = right.only_amp;
  }
  return placement;
}

}  // namespace

Size joined_size(const JoinEdge& edge, Size left, Size right) {
  const double pairs = left.rows * right.rows * edge.key_share * edge.residual_share;
  const double keys_found =
      std::min(edge.right_distinct, right.rows) / std::min(edge.left_distinct, 1 / edge.key_share);
  const double matched = std::min(left.rows * std::min(keys_found, 1.0), pairs);
  double rows = left.rows;
  switch (edge.kind) {
    case JoinKind::Inner: rows = pairs; break;
    case JoinKind::Left: rows = std::max(pairs, left.rows); break;
    case JoinKind::Full: rows = std::max({pairs, left.rows, right.rows}); break;
    case JoinKind::Semi: rows = matched; break;
    // Nobody writes an anti join expecting nothing of it.
    case JoinKind::Anti: rows = std::max(left.rows - matched, left.rows / 5); break;
    case JoinKind::Mark:
    case JoinKind::Single: break;
  }
  // Capped, so that the costs of a large product stay finite and comparable.
  return {std::clamp(rows * edge.filter_share, 1.0, 1e100),
          std::min({left.confidence, right.confidence, edge.confidence})};
}

std::vector<JoinTree> join_choices(const JoinTreePointer& left, const JoinTreePointer& right,
                                   const JoinEdge& edge, const JoinTree& result,
                                   const JoinGraph& graph, const Estimator& estimator) {
  std::vector<JoinTree> choices;
  for (Geography& geography : geographies(left->placement, right->placement, edge)) {
    const auto arrival = [&](const JoinTree& input, Move move, Side side) {
      if (move != Move::Redistribute) return arrive(input, move, 1);
      const auto keys = placing_keys(edge, geography, side);
      return arrive(input, move, estimator.busiest_share(keys, keeps_null_keys(edge, side)));
    };
    const Arrival first = arrival(*left, geography.left, &KeyPair::left);
    const Arrival second = arrival(*right, geography.right, &KeyPair::right);
    const double share = std::max(geography.left == Move::Duplicate ? 0 : first.busiest_share,
                                  geography.right == Move::Duplicate ? 0 : second.busiest_share);

    JoinTree& join = choices.emplace_back(result);
    join.left = left;
    join.right = right;
    join.geography = std::move(geography);
    join.builds_left = edge.kind != JoinKind::Mark && edge.kind != JoinKind::Single &&
                       first.busiest_rows < second.busiest_rows;
    const double build = join.builds_left ? first.busiest_rows : second.busiest_rows;
    const double probe = join.builds_left ? second.busiest_rows : first.busiest_rows;
    const double comparing = edge.keys.empty() ? build * probe * kProbeRowCost
                                               : build * kBuildRowCost + probe * kProbeRowCost;
    const double producing =
        result.size.rows * share * (kMatchCost + result.row_bytes * kSpoolByteCost);
    join.cost = first.cost + second.cost + comparing + producing;
    join.placement = joined_placement(join, edge, graph, share);
  }
  return choices;
}

}  // namespace ampsim::pe::optimizer
