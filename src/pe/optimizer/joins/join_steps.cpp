#include "pe/optimizer/joins/join_steps.hpp"

#include "expr/build.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;
using Side = const Expression* KeyPair::*;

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

std::vector<Expression> copies_of(const std::vector<const Expression*>& pointers) {
  std::vector<Expression> copies;
  for (const Expression* expression : pointers) copies.push_back(*expression);
  return copies;
}

// Both inputs are where the join runs.
Stream add_join_stage(Stream left, Stream right, const JoinEdge& edge, bool builds_left) {
  std::vector<logical::Column> left_columns = left.columns;
  Stream& probe = builds_left ? right : left;
  Stream& build = builds_left ? left : right;
  plans::Join join{stage_kind(edge.kind, builds_left)};
  for (const KeyPair& key : edge.keys) {
    join.keys.push_back({probe.locate(*(builds_left ? key.right : key.left)),
                         build.locate(*(builds_left ? key.left : key.right)), key.nulls_match});
  }
  join.build = std::move(build.pipeline);
  probe.columns.insert(probe.columns.end(), build.columns.begin(), build.columns.end());
  if (!edge.residual.empty())
    join.residual = probe.locate(expr::make_and(copies_of(edge.residual)));
  probe.pipeline.stages.push_back({std::move(join)});

  if (edge.kind == JoinKind::Mark) left_columns.push_back(*edge.mark);
  if (edge.kind == JoinKind::Mark || edge.kind == JoinKind::Semi || edge.kind == JoinKind::Anti) {
    probe.columns = std::move(left_columns);
  }
  return std::move(probe);
}

struct JoinWriter {
  JoinGraph& graph;
  const Estimator& estimator;
  StepList& steps;
  bool fuse_local_steps;

  Stream write(const JoinTree& tree) {
    Stream stream =
        tree.left ? write_join(tree) : std::move(graph.relation(first_of(tree.relations)).stream);
    stream.placement = tree.placement;
    stream.size = tree.size;
    stream.keep_only(graph.live_columns(tree.relations));
    return stream;
  }

  Stream write_join(const JoinTree& tree) {
    const JoinEdge edge = graph.edge(tree.left->relations, tree.right->relations);
    Stream left = prepare(*tree.left, tree.geography.left, &KeyPair::left, tree, edge);
    Stream right = prepare(*tree.right, tree.geography.right, &KeyPair::right, tree, edge);
    Stream joined = add_join_stage(std::move(left), std::move(right), edge, tree.builds_left);
    joined.filter(copies_of(edge.filters));
    return joined;
  }

  Stream prepare(const JoinTree& input, Move move, Side side, const JoinTree& join,
                 const JoinEdge& edge) {
    Stream stream = write(input);
    if (move == Move::Stay) {
      const std::optional<uint32_t> amp = stream.placement.only_amp;
      const bool runs_elsewhere = amp && amp != join.placement.only_amp;
      const bool can_stay_open = fuse_local_steps || stream.is_plain_scan();
      return can_stay_open && !runs_elsewhere ? stream : steps.spool(std::move(stream));
    }
    if (!keeps_null_keys(edge, side)) drop_null_keys(stream, edge, side);
    if (move == Move::Duplicate) return steps.duplicate(std::move(stream));
    return steps.redistribute(std::move(stream),
                              copies_of(placing_keys(edge, join.geography, side)));
  }

  // They cannot match, and would all go to one AMP.
  void drop_null_keys(Stream& stream, const JoinEdge& edge, Side side) const {
    Conditions conditions;
    for (const KeyPair& key : edge.keys) {
      const Expression& value = *(key.*side);
      const ColumnProfile profile = estimator.profile(value);
      if (!value.is_column() || !profile.nullable) continue;
      conditions.push_back(expr::make_call("is_not_null", {value}));
      stream.size.rows = std::max(stream.size.rows * (1 - profile.null_share), 1.0);
    }
    stream.filter(std::move(conditions));
  }
};

}  // namespace

Stream write_joins(const JoinTree& tree, JoinGraph& graph, const Estimator& estimator,
                   StepList& steps, bool fuse_local_steps) {
  return JoinWriter{graph, estimator, steps, fuse_local_steps}.write(tree);
}

}  // namespace ampsim::pe::optimizer
