#include "pe/join_indexes/substitution.hpp"

#include <functional>
#include <utility>

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/join_indexes/coverage.hpp"
#include "pe/optimizer/rewrites/fold_views.hpp"
#include "pe/optimizer/rewrites/push_down_conditions.hpp"

namespace ampsim::pe::join_indexes {
namespace {

using expr::Expression;
using logical::Node;
using optimizer::ColumnSet;
using Scans = std::vector<const logical::TableScan*>;

const logical::TableScan* scan_of(const Node& node) {
  return std::get_if<logical::TableScan>(&node.operation);
}

bool is_among(const logical::TableScan* scan, const Scans& scans) {
  return std::find(scans.begin(), scans.end(), scan) != scans.end();
}

class Substitution {
 public:
  Substitution(const JoinIndex& index, logical::ColumnMaker& ids) : index_(index), ids_(ids) {}

  bool has_changed() const { return has_changed_; }

  // `needed` has every column that anything above the node reads.
  void rewrite(Node& node, ColumnSet needed) {
    std::optional<Node> replacement =
        index_.join.is_grouped ? replace_aggregate(node) : replace_joins(node, needed);
    if (replacement) {
      node = std::move(*replacement);
      has_changed_ = true;
    }
    if (auto* compute = std::get_if<logical::Compute>(&node.operation)) {
      std::erase_if(compute->definitions, [&](const logical::Definition& each) {
        return !needed.contains(each.column.id);
      });
    }
    for (const Expression* expression : logical::expressions_of(node)) {
      optimizer::add_columns_of(*expression, needed);
    }
    for (Node& input : node.inputs) rewrite(input, needed);
  }

 private:
  // Is given the coverage, the scans that it covers, and the conditions that remain.
  using Attempt = std::function<std::optional<Node>(const Coverage&, const Scans&, Expression)>;

  // Tries each way to choose a scan for each of the index's tables, until one gives a node.
  std::optional<Node> try_scans(const InnerJoins& joins, const Attempt& attempt,
                                const Scans& chosen = {}) {
    if (chosen.size() == index_.join.tables.size()) {
      const Coverage coverage(index_, chosen, ids_);
      std::optional<Expressions> remaining = coverage.remaining_conditions(joins.conditions);
      if (!remaining) return std::nullopt;
      return attempt(coverage, chosen, expr::make_and(std::move(*remaining)));
    }
    for (const Node* input : joins.inputs) {
      const logical::TableScan* scan = scan_of(*input);
      if (scan == nullptr || scan->table != index_.join.tables[chosen.size()]) continue;
      if (is_among(scan, chosen)) continue;
      Scans more = chosen;
      more.push_back(scan);
      if (std::optional<Node> node = try_scans(joins, attempt, more)) return node;
    }
    return std::nullopt;
  }

  std::optional<Node> replace_joins(Node& node, const ColumnSet& needed) {
    const InnerJoins joins(node);
    return try_scans(
        joins,
        [&](const Coverage& coverage, const Scans& scans,
            Expression condition) -> std::optional<Node> {
          logical::Compute old_names;
          for (const logical::TableScan* scan : scans) {
            for (const logical::Column& column : scan->columns) {
              if (!needed.contains(column.id)) continue;
              std::optional<Expression> value = coverage.over_index(column.reference());
              if (!value) return std::nullopt;
              old_names.definitions.push_back({column, std::move(*value)});
            }
          }
          Node joined = coverage.index_scan();
          for (Node* input : joins.inputs) {
            if (is_among(scan_of(*input), scans)) continue;
            joined = make_node(logical::Join{logical::JoinKind::Inner, expr::make_condition(true)},
                               std::move(joined), std::move(*input));
          }
          joined = make_node(logical::Filter{std::move(condition)}, std::move(joined));
          return make_node(std::move(old_names), std::move(joined));
        });
  }

  std::optional<Node> replace_aggregate(Node& node) {
    const auto* original = std::get_if<logical::Aggregate>(&node.operation);
    // An index without keys has its one row even where its tables have none.
    if (original == nullptr || (index_.join.values.empty() && !original->keys.empty())) {
      return std::nullopt;
    }
    Node wanted{*original};
    const InnerJoins joins(skip_computed_columns(node.inputs[0], logical::expressions_of(wanted)));
    if (joins.inputs.size() != index_.join.tables.size()) return std::nullopt;
    return try_scans(joins, [&](const Coverage& coverage, const Scans&, Expression condition) {
      return regroup(std::get<logical::Aggregate>(wanted.operation), coverage,
                     std::move(condition));
    });
  }

  std::optional<Node> regroup(logical::Aggregate group, const Coverage& coverage,
                              Expression condition) {
    for (logical::Definition& key : group.keys) {
      std::optional<Expression> value = coverage.over_index(key.value);
      if (!value || expr::is_volatile(*value)) return std::nullopt;
      key.value = std::move(*value);
    }
    logical::Compute counts;
    for (auto& [column, call] : group.aggregates) {
      std::optional<Expression> stored = coverage.stored_aggregate(call);
      if (!stored) return std::nullopt;
      call.argument = std::move(*stored);
      using plans::AggregateFunction;
      if (call.function != AggregateFunction::Count &&
          call.function != AggregateFunction::CountRows) {
        continue;
      }
      call.function = AggregateFunction::Sum;
      const logical::Column count =
          std::exchange(column, ids_.make(call.result_type(), column.name));
      const Expression total =
          expr::make_call("coalesce", {column.reference(), expr::make_integer(0)});
      counts.definitions.push_back({count, expr::make_cast(total, count.type)});
    }
    Node rows = make_node(logical::Filter{std::move(condition)}, coverage.index_scan());
    return make_node(std::move(counts), make_node(std::move(group), std::move(rows)));
  }

  const JoinIndex& index_;
  logical::ColumnMaker& ids_;
  bool has_changed_ = false;
};

}  // namespace

bool substitute_index(logical::Answer& answer, const JoinIndex& index, logical::ColumnMaker& ids) {
  std::vector<Expression*> outputs;
  for (Expression& column : answer.query.columns) outputs.push_back(&column);
  for (plans::SortKey& key : answer.order) outputs.push_back(&key.value);
  // These bring tables, and the conditions on them, together in trees of inner joins.
  optimizer::fold_views(answer.query.root, outputs);
  optimizer::push_down_conditions(answer.query.root, optimizer::Closure::Classic);
  ColumnSet needed;
  for (const Expression* output : outputs) optimizer::add_columns_of(*output, needed);
  Substitution substitution(index, ids);
  substitution.rewrite(answer.query.root, std::move(needed));
  return substitution.has_changed();
}

}  // namespace ampsim::pe::join_indexes
