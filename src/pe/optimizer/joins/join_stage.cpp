#include "pe/optimizer/joins/join_stage.hpp"

#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;

plans::JoinKind stage_kind(JoinKind kind, bool builds_left) {
  using Stage = plans::JoinKind;
  switch (kind) {
    case JoinKind::Inner: break;
    case JoinKind::Left: return builds_left ? Stage::BuildOuter : Stage::ProbeOuter;
    case JoinKind::Full: return Stage::FullOuter;
    case JoinKind::Semi: return builds_left ? Stage::BuildSemi : Stage::ProbeSemi;
    case JoinKind::Anti: return builds_left ? Stage::BuildAnti : Stage::ProbeAnti;
    case JoinKind::Mark: return Stage::ProbeMark;
    case JoinKind::Single: return Stage::ProbeSingle;
  }
  return Stage::Inner;
}

bool is_sorted_by_hash(const Stream& stream) {
  const std::vector<plans::Stage>& stages = stream.pipeline.stages;
  return !stages.empty() && std::holds_alternative<plans::SortByHash>(stages.back().operation);
}

bool are_ends_of_range(const plans::JoinBound& one, const plans::JoinBound& another) {
  return one.build_is_less != another.build_is_less &&
         (one.probe == another.probe || one.build == another.build);
}

std::vector<plans::JoinBound> stage_bounds(const JoinEdge& edge, size_t build_side,
                                           const Stream& probe, const Stream& build) {
  std::vector<plans::JoinBound> bounds;
  bounds.reserve(edge.bounds.size());
  for (const auto& [sides, lesser, is_strict] : edge.bounds) {
    bounds.push_back({probe.locate(*sides[other(build_side)]), build.locate(*sides[build_side]),
                      lesser == build_side, is_strict});
  }
  // Only two are tested, and the ends of one range turn away the most.
  for (size_t first = 0; first < bounds.size(); ++first) {
    for (size_t second = first + 1; second < bounds.size(); ++second) {
      if (are_ends_of_range(bounds[first], bounds[second])) return {bounds[first], bounds[second]};
    }
  }
  return bounds;
}

// By a bare column: `start - 5` has the same order, but might fail on a row that no pair needs.
void sort_for(const plans::JoinBound& bound, Stream& build) {
  const logical::Column& column = build.columns[expr::columns_of(bound.build).front()];
  build.pipeline.stages.push_back({plans::Sort{{{build.locate(column.reference())}}}});
}

}  // namespace

Stream add_join_stage(std::array<Stream, 2> inputs, const JoinEdge& edge,
                      const JoinMethodChoice& choice,
                      const std::optional<std::array<Expression, 2>>& partitions) {
  std::vector<logical::Column> left_columns = inputs[kLeft].columns;
  Stream& probe = inputs[other(choice.build)];
  Stream& build = inputs[choice.build];
  const auto key_of = [&](const std::array<const Expression*, 2>& sides, bool nulls_match) {
    return plans::JoinKey{probe.locate(*sides[other(choice.build)]),
                          build.locate(*sides[choice.build]), nulls_match};
  };

  plans::Join join{stage_kind(edge.kind, choice.build == kLeft)};
  join.method = choice.method;
  join.ordering_keys.assign(choice.ordering_keys.begin(), choice.ordering_keys.end());
  if (partitions) join.partitions = key_of({&partitions->front(), &partitions->back()}, false);
  join.probe_has_hash = is_sorted_by_hash(probe);
  join.build_has_hash = is_sorted_by_hash(build);
  Conditions residual;
  for (const KeyPair& key : edge.keys) {
    if (choice.is_product) {
      residual.push_back(expr::make_call(key.nulls_match ? "is_not_distinct" : "=",
                                         {*key.sides[kLeft], *key.sides[kRight]}));
    } else {
      join.keys.push_back(key_of(key.sides, key.nulls_match));
    }
  }
  for (const Expression* condition : edge.residual) residual.push_back(*condition);
  if (join.keys.empty()) join.bounds = stage_bounds(edge, choice.build, probe, build);
  if (join.method == plans::JoinMethod::Range) sort_for(join.bounds.front(), build);
  join.build = std::move(build.pipeline);
  probe.columns.insert(probe.columns.end(), build.columns.begin(), build.columns.end());
  if (!residual.empty()) join.residual = probe.locate(expr::make_and(std::move(residual)));
  probe.pipeline.stages.push_back({std::move(join)});

  if (edge.kind == JoinKind::Mark) left_columns.push_back(*edge.mark);
  if (edge.kind == JoinKind::Mark || edge.kind == JoinKind::Semi || edge.kind == JoinKind::Anti) {
    probe.columns = std::move(left_columns);
  }
  return std::move(probe);
}

}  // namespace ampsim::pe::optimizer
