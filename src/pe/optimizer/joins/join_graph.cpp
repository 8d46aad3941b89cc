#include "pe/optimizer/joins/join_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/counted_size.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"
#include "pe/optimizer/rewrites/equal_columns.hpp"

namespace ampsim::pe::optimizer {
namespace {

bool spans(RelationSet relations, RelationSet left, RelationSet right) {
  return is_subset(relations, left | right) && (relations & left) != 0 && (relations & right) != 0;
}

bool is_bound(const Expression& condition) {
  return (condition.is_call("<") || condition.is_call("<=") || condition.is_call(">") ||
          condition.is_call(">=")) &&
         condition.arguments[0].type.representation() != Representation::Text;
}

// The smaller set of values is taken to lie within the larger. Where neither is known, the smaller
// table is taken to be the one with the key.
double shared_domain(const ColumnProfile& left, const ColumnProfile& right) {
  if (left.distinct_is_guess && right.distinct_is_guess) {
    const double smaller = std::min(left.distinct, right.distinct);
    return std::isfinite(smaller) ? smaller : 1;
  }
  return std::max(left.distinct_is_guess ? 1 : left.distinct,
                  right.distinct_is_guess ? 1 : right.distinct);
}

void add_key(const KeyPair& key, const ColumnProfile& left, const ColumnProfile& right,
             JoinEdge& edge) {
  edge.keys.push_back(key);
  const double domain = shared_domain(left, right);
  edge.key_share /= domain;
  edge.distinct[kLeft] *= left.distinct_is_guess ? domain : left.distinct;
  edge.distinct[kRight] *= right.distinct_is_guess ? domain : right.distinct;
  if (left.distinct_is_guess && right.distinct_is_guess) edge.confidence = Confidence::None;
  // An index on one side, and nothing known of the other.
  const ColumnProfile& known = left.distinct_is_guess ? right : left;
  if (left.distinct_is_guess != right.distinct_is_guess && known.scan != nullptr &&
      known.statistics == nullptr) {
    edge.confidence = std::min(edge.confidence, Confidence::IndexJoin);
  }
}

}  // namespace

JoinGraph::JoinGraph(std::vector<Relation> relations, std::vector<JoinCondition> conditions,
                     const ColumnSet& needed, const Estimator& estimator)
    : estimator_(estimator), relations_(std::move(relations)) {
  index_columns(needed);
  form_classes(conditions);
  for (JoinCondition& condition : conditions) add_condition(std::move(condition));
}

void JoinGraph::index_columns(const ColumnSet& needed) {
  for (size_t index = 0; index < size(); ++index) {
    const Relation& relation = relations_[index];
    if (relation.kind != logical::JoinKind::Inner) attached_ |= only(index);
    const auto add = [&](const logical::Column& column) {
      columns_[column.id] = {column, only(index), 0, needed.contains(column.id)};
    };
    std::ranges::for_each(relation.stream.columns, add);
    if (relation.kind == logical::JoinKind::Mark) add(relation.mark);
  }
}

void JoinGraph::form_classes(std::vector<JoinCondition>& conditions) {
  Conditions equalities;
  std::erase_if(conditions, [&](const JoinCondition& condition) {
    const bool joins_class = !condition.decides_match && equates_columns(condition.expression) &&
                             (condition.relations & attached_) == 0;
    if (joins_class) equalities.push_back(condition.expression);
    return joins_class;
  });
  for (std::vector<Expression>& group : equal_columns(equalities)) {
    // A column that is carried anyway is the cheapest to stand for the others.
    std::stable_partition(group.begin(), group.end(), [&](const Expression& column) {
      return columns_.at(column.column).is_needed;
    });
    EqualClass& equal = classes_.emplace_back();
    for (Expression& column : group) {
      const RelationSet relation = relations_of(column);
      if ((equal.relations & relation) != 0) {
        relations_[first_of(relation)].stream.filter(
            {expr::make_call("=", {equal.representative(relation).column, column})});
        continue;
      }
      equal.relations |= relation;
      columns_.at(column.column).equal_class = classes_.size() - 1;
      ColumnProfile profile = estimator_.profile(column);
      equal.members.push_back({std::move(column), relation, profile});
    }
  }
}

void JoinGraph::add_condition(JoinCondition condition) {
  Condition& added = conditions_.emplace_back(Condition{std::move(condition)});
  const Expression& expression = added.expression;
  for (const ColumnId id : expr::columns_of(expression))
    columns_.at(id).wanted_by |= added.relations;
  if ((expression.is_call("=") || expression.is_call("is_not_distinct") || is_bound(expression)) &&
      !expr::is_volatile(expression)) {
    added.sides = {relations_of(expression.arguments[0]), relations_of(expression.arguments[1])};
  }
  const Selectivity selectivity = estimate_selectivity(std::span(&expression, 1), estimator_);
  added.selectivity = {selectivity.share, selectivity.confidence};
}

RelationSet JoinGraph::relations_of(const Expression& expression) const {
  RelationSet relations = 0;
  for (const ColumnId id : expr::columns_of(expression)) relations |= columns_.at(id).relation;
  return relations;
}

const JoinGraph::Member& JoinGraph::EqualClass::representative(RelationSet set) const {
  return *std::ranges::find_if(members,
                               [&](const Member& member) { return (member.relation & set) != 0; });
}

// The relation, if the set is one attached relation alone.
const Relation* JoinGraph::attached(RelationSet set) const {
  return is_subset(set, attached_) ? &relations_[first_of(set)] : nullptr;
}

bool JoinGraph::allows(RelationSet left, RelationSet right) const {
  if (attached(left) != nullptr) return false;
  const Relation* relation = attached(right);
  return relation == nullptr || is_subset(relation->required, left);
}

bool JoinGraph::links(RelationSet left, RelationSet right) const {
  const auto has_both = [&](const EqualClass& equal) {
    return (equal.relations & left) != 0 && (equal.relations & right) != 0;
  };
  const auto is_between = [&](const Condition& each) { return spans(each.relations, left, right); };
  return attached(right) != nullptr || std::ranges::any_of(classes_, has_both) ||
         std::ranges::any_of(conditions_, is_between);
}

JoinEdge JoinGraph::edge(RelationSet left, RelationSet right) const {
  JoinEdge edge;
  if (const Relation* relation = attached(right)) {
    edge.kind = relation->kind;
    edge.mark = &relation->mark;
  }
  add_class_keys(left, right, edge);
  for (const Condition& condition : conditions_) {
    const bool is_own = edge.kind != logical::JoinKind::Inner && condition.relations == right;
    if (is_own || spans(condition.relations, left, right)) {
      add_condition_to(condition, left, right, edge);
    }
  }
  if (edge.keys.size() > 1) edge.key_share = 1 / compound_key_values(left, right, edge);
  return edge;
}

void JoinGraph::add_class_keys(RelationSet left, RelationSet right, JoinEdge& edge) const {
  for (const EqualClass& equal : classes_) {
    if ((equal.relations & left) == 0 || (equal.relations & right) == 0) continue;
    // Members that are already joined have only the values that they share.
    const auto narrowest = [&](RelationSet set) {
      const ColumnProfile* found = nullptr;
      for (const auto& [column, relation, profile] : equal.members) {
        if ((relation & set) == 0) continue;
        if (found == nullptr || std::pair(profile.distinct_is_guess, profile.distinct) <
                                    std::pair(found->distinct_is_guess, found->distinct)) {
          found = &profile;
        }
      }
      return *found;
    };
    add_key({{&equal.representative(left).column, &equal.representative(right).column}},
            narrowest(left), narrowest(right), edge);
  }
}

void JoinGraph::add_condition_to(const Condition& condition, RelationSet left, RelationSet right,
                                 JoinEdge& edge) const {
  const Expression& expression = condition.expression;
  if (edge.kind != logical::JoinKind::Inner && !condition.decides_match) {
    edge.filters.push_back(&expression);
    edge.filter_share *= condition.selectivity.rows;
    return;
  }
  for (const size_t first : {0, 1}) {
    const RelationSet left_side = condition.sides[first];
    const RelationSet right_side = condition.sides[1 - first];
    if (left_side == 0 || right_side == 0) continue;
    if (!is_subset(left_side, left) || !is_subset(right_side, right)) continue;
    const std::array sides{&expression.arguments[first], &expression.arguments[1 - first]};
    if (is_bound(expression)) {
      const size_t lesser = expression.name.starts_with('<') ? first : other(first);
      edge.bounds.push_back({sides, lesser, !expression.name.ends_with('=')});
      break;
    }
    const KeyPair key{sides, expression.is_call("is_not_distinct")};
    return add_key(key, estimator_.profile(*key.sides[kLeft]),
                   estimator_.profile(*key.sides[kRight]), edge);
  }
  edge.residual.push_back(&expression);
  edge.residual_share *= condition.selectivity.rows;
  edge.confidence = std::min(edge.confidence, condition.selectivity.confidence);
}

// If one table on each side has all the key's columns, it is a compound key: it has far fewer
// values than its columns would have independently.
double JoinGraph::compound_key_values(RelationSet left, RelationSet right,
                                      const JoinEdge& edge) const {
  std::map<RelationSet, std::vector<const Expression*>> columns_by_relation;
  for (const KeyPair& key : edge.keys) {
    const EqualClass* equal =
        key.sides[kLeft]->is_column() ? class_of(key.sides[kLeft]->column) : nullptr;
    if (equal != nullptr && (equal->relations & right) != 0) {
      for (const Member& member : equal->members) {
        columns_by_relation[member.relation].push_back(&member.column);
      }
      continue;
    }
    for (const Expression* side : key.sides) {
      columns_by_relation[relations_of(*side)].push_back(side);
    }
  }
  const auto fewest_values = [&](RelationSet set) {
    double fewest = HUGE_VAL;
    for (const auto& [relation, columns] : columns_by_relation) {
      if (!is_subset(relation, set) || columns.size() < edge.keys.size()) continue;
      fewest = std::min(fewest, estimator_.distinct_values(columns));
    }
    return fewest;
  };
  const auto [fewer, more] = std::minmax({fewest_values(left), fewest_values(right)});
  const double independent = 1 / edge.key_share;
  return std::isfinite(more) ? std::min(fewer, independent) : independent;
}

const JoinGraph::EqualClass* JoinGraph::class_of(ColumnId column) const {
  const auto found = columns_.find(column);
  return found == columns_.end() || !found->second.equal_class
             ? nullptr
             : &classes_[*found->second.equal_class];
}

template <class Visit>
void JoinGraph::for_each_live_column(RelationSet set, Visit visit) const {
  for (const auto& [id, column] : columns_) {
    if ((column.relation & set) == 0) continue;
    const EqualClass* equal = class_of(id);
    const bool stands_for_class = equal != nullptr && !is_subset(equal->relations, set) &&
                                  equal->representative(set).column.column == id;
    const bool awaits_join = (column.relation & attached_) == set && column.wanted_by != 0;
    if (column.is_needed || stands_for_class || awaits_join || !is_subset(column.wanted_by, set)) {
      visit(column.column);
    }
  }
}

ColumnSet JoinGraph::live_columns(RelationSet set) const {
  ColumnSet live;
  for_each_live_column(set, [&](const logical::Column& column) { live.insert(column.id); });
  return live;
}

double JoinGraph::row_bytes(RelationSet set) const {
  double bytes = kRowOverheadBytes;
  for_each_live_column(set, [&](const auto& column) { bytes += expected_bytes(column.type); });
  return bytes;
}

Placement JoinGraph::with_equal_columns(Placement placement) const {
  for (HashKey& key : placement.keys) {
    ColumnSet equal_columns(key.equal.begin(), key.equal.end());
    for (const ColumnId id : key.equal) {
      const EqualClass* equal = class_of(id);
      if (equal == nullptr) continue;
      for (const Member& member : equal->members) equal_columns.insert(member.column.column);
    }
    key.equal.assign(equal_columns.begin(), equal_columns.end());
  }
  return placement;
}

}  // namespace ampsim::pe::optimizer
