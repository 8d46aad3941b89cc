#include "pe/optimizer/joins/plan_joins.hpp"

#include "core/error.hpp"
#include "core/settings.hpp"
#include "expr/analysis.hpp"
#include "pe/optimizer/joins/aggregate_filter.hpp"
#include "pe/optimizer/joins/join_order.hpp"
#include "pe/optimizer/joins/join_steps.hpp"
#include "pe/optimizer/rewrites/equal_columns.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;
using logical::Node;

bool is_full_join(const Node& node) {
  const auto* join = std::get_if<logical::Join>(&node.operation);
  return join != nullptr && join->kind == JoinKind::Full;
}

// Takes a tree of joins apart into relations and conditions.
class JoinCollector {
 public:
  // Returns the node's relations.
  RelationSet take_apart(const Node& node) {
    if (const auto* filter = std::get_if<logical::Filter>(&node.operation)) {
      const RelationSet below = add(node.inputs[0]);
      add_conditions(filter->condition, below);
      return below;
    }
    const auto& join = std::get<logical::Join>(node.operation);
    const RelationSet left =
        join.kind == JoinKind::Full ? add_relation(node.inputs[0]) : add(node.inputs[0]);
    if (join.kind != JoinKind::Inner) return left | attach(node.inputs[1], join, left);
    const RelationSet both = left | add(node.inputs[1]);
    add_conditions(join.condition, both);
    return both;
  }

  JoinGraph finish(const ColumnSet& needed, Planner& planner) {
    ColumnSet used = needed;
    for (const JoinCondition& condition : conditions_) add_columns_of(condition.expression, used);
    // Aggregates come last, since the tables may filter them.
    for (const bool grouped : {false, true}) {
      for (size_t index = 0; index < relations_.size(); ++index) {
        if ((grouping_of(*nodes_[index]) != nullptr) == grouped)
          plan_relation(index, used, planner);
      }
    }
    std::erase_if(conditions_, [&](const JoinCondition& condition) {
      Relation& relation = relations_[first_of(condition.relations)];
      const bool is_local = condition.relations == only(first_of(condition.relations)) &&
                            relation.kind == JoinKind::Inner;
      if (is_local) relation.stream.filter({condition.expression});
      return is_local;
    });
    return {std::move(relations_), std::move(conditions_), needed, planner.estimator()};
  }

 private:
  void plan_relation(size_t index, const ColumnSet& used, Planner& planner) {
    Relation& relation = relations_[index];
    const logical::Aggregate* aggregate = grouping_of(*nodes_[index]);
    if (aggregate != nullptr && planner.settings().join_filters &&
        relation.kind != JoinKind::Full) {
      Conditions equalities;
      for (const JoinCondition& condition : conditions_) {
        // An ON belongs to the last of its relations. Only a semi join's binds the others too.
        const size_t owner = last_of(condition.relations);
        const bool holds =
            !condition.decides_match || owner == index || relations_[owner].kind == JoinKind::Semi;
        if (holds && equates_columns(condition.expression))
          equalities.push_back(condition.expression);
      }
      std::vector<const Stream*> scans;
      for (const Relation& each : relations_) {
        const bool must_match = each.kind == JoinKind::Inner || each.kind == JoinKind::Semi;
        if (each.table && must_match) scans.push_back(&each.stream);
      }
      offer_group_filters(*aggregate, equalities, scans, planner);
    }
    relation.stream = planner.plan(*nodes_[index], used);
    relation.table = stored_table(*nodes_[index], relation.stream, planner.estimator());
  }

  RelationSet add(const Node& node) {
    return is_join_group(node) && !is_full_join(node) ? take_apart(node) : add_relation(node);
  }

  RelationSet add_relation(const Node& node) {
    if (relations_.size() == kMaxJoinedRelations) {
      fail(ErrorCode::LimitExceeded, "A query can join at most {} tables and subqueries.",
           kMaxJoinedRelations);
    }
    const RelationSet added = only(relations_.size());
    for (const ColumnId column : column_set_of(node)) owners_[column] = added;
    nodes_.push_back(&node);
    relations_.emplace_back();
    return added;
  }

  RelationSet attach(const Node& node, const logical::Join& join, RelationSet left) {
    const RelationSet added = add_relation(node);
    Relation& relation = relations_.back();
    relation.kind = join.kind;
    relation.mark = join.mark;
    if (join.kind == JoinKind::Mark) owners_[join.mark.id] = added;
    // A second match is an error only for a row that the other joins would have kept.
    const bool stays_last = join.kind == JoinKind::Single || expr::is_volatile(join.condition);
    relation.required = stays_last ? left : relations_of(join.condition) & left;
    for (Expression& part : expr::conjuncts(join.condition)) {
      conditions_.push_back({std::move(part), relation.required | added, true});
    }
    return added;
  }

  void add_conditions(const Expression& condition, RelationSet below) {
    for (Expression& part : expr::conjuncts(condition)) {
      const RelationSet used = relations_of(part);
      const bool stays = used == 0 || expr::is_volatile(part);
      conditions_.push_back({std::move(part), stays ? below : used});
    }
  }

  RelationSet relations_of(const Expression& expression) const {
    RelationSet relations = 0;
    for (const ColumnId column : expr::columns_of(expression)) relations |= owners_.at(column);
    return relations;
  }

  std::vector<const Node*> nodes_;
  std::vector<Relation> relations_;
  std::vector<JoinCondition> conditions_;
  std::unordered_map<ColumnId, RelationSet> owners_;
};

// Duplicating is the choice that a low estimate makes costliest. So an input that is to be
// duplicated on a mere guess is first spooled and counted. Returns whether there was one.
bool measure_duplicated(const JoinTree& tree, JoinGraph& graph, Planner& planner) {
  if (!tree.is_join()) return false;
  bool measured = false;
  for (const JoinInput& input : tree.inputs) {
    measured |= measure_duplicated(*input.tree, graph, planner);
    if (input.move != Move::Duplicate || input.tree->is_join()) continue;
    Relation& relation = graph.relation(first_of(input.tree->relations));
    if (relation.stream.size.confidence == Confidence::High) continue;
    relation.stream.keep_only(graph.live_columns(input.tree->relations));
    relation.stream = planner.measure(std::move(relation.stream));
    relation.table.reset();
    measured = true;
  }
  return measured;
}

}  // namespace

bool is_join_group(const Node& node) {
  if (const auto* filter = std::get_if<logical::Filter>(&node.operation)) {
    return !expr::is_volatile(filter->condition) && !is_full_join(node.inputs[0]) &&
           is_join_group(node.inputs[0]);
  }
  return std::holds_alternative<logical::Join>(node.operation);
}

Stream plan_joins(const Node& node, const ColumnSet& needed, Planner& planner) {
  JoinCollector collector;
  collector.take_apart(node);
  JoinGraph graph = collector.finish(needed, planner);
  const JoinContext context{graph, planner.estimator(), planner.settings()};
  JoinTreePointer tree = order_joins(context);
  if (planner.settings().replan && planner.can_run_early() &&
      measure_duplicated(*tree, graph, planner)) {
    tree = order_joins(context);
  }
  return write_joins(*tree, context, planner);
}

}  // namespace ampsim::pe::optimizer
