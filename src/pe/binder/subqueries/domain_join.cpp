// Runs a subquery once for all the distinct outer values that it uses, its domain.
//
//   SELECT COUNT(*) FROM score AS other WHERE other.points > score.points
//
//   Aggregate COUNT(*)                        Aggregate COUNT(*) by domain.points
//     Filter other.points > score.points  ->    Filter other.points > domain.points
//       Scan other                                Join (distinct score.points) AS domain, other
//                                             joined on domain.points = score.points
//
// The domain goes down to where nothing depends on the outer row any more, and each node on the way
// learns to keep the domain's rows apart.
#include <utility>

#include "core/error.hpp"
#include "pe/binder/subqueries/decorrelation.hpp"
#include "pe/binder/trees/reusable.hpp"

namespace ampsim::pe::binder {
namespace {

using logical::JoinKind;

// Values that SQL calls equal can still give different results: 'a', 'A' and 'a '. So text enters
// the domain as case-specific, and its length follows all the columns.
Expressions identifying_values(const Expressions& columns) {
  Expressions values = columns;
  for (size_t index = 0; index < columns.size(); ++index) {
    Type type = columns[index].type;
    if (!type.is_character()) continue;
    type.case_specific = true;
    values[index] = cast_to(columns[index], type);
    if (type.is_variable_length()) values.push_back(call("character_length", columns[index]));
  }
  return values;
}

class DomainJoin {
 public:
  DomainJoin(Expressions outer, Query domain, ColumnMaker& ids)
      : outer_(std::move(outer)), domain_(std::move(domain), ids), ids_(ids) {
    for (const Expression& column : outer_) outer_ids_.insert(column.column);
  }

  // Returns the columns of `node` that now hold the domain's values.
  Expressions push(Node& node, bool is_root = false) {
    if (!uses_any(node, outer_ids_)) {
      Query domain = domain_.read();
      add_cross_join(node, std::move(domain.root));
      return domain.columns;
    }
    if (auto* join = std::get_if<logical::Join>(&node.operation)) return push_join(*join, node);
    if (auto* all = std::get_if<logical::UnionAll>(&node.operation)) return push_union(*all, node);

    Expressions values = push(node.inputs[0]);
    for (Expression* expression : logical::expressions_of(node)) rebind(*expression, values);
    if (auto* window = std::get_if<logical::Window>(&node.operation)) {
      window->partition.insert(window->partition.end(), values.begin(), values.end());
    } else if (std::holds_alternative<logical::Top>(node.operation)) {
      limit_each(node, values);
    } else if (auto* aggregate = std::get_if<logical::Aggregate>(&node.operation)) {
      const bool always_has_row = aggregate->keys.empty() && !is_root;
      for (Expression& value : values) {
        value = aggregate->keys.emplace_back(define(std::move(value), ids_)).column.reference();
      }
      if (always_has_row) return restore_empty_groups(node, values);
    }
    return values;
  }

 private:
  void rebind(Expression& expression, const Expressions& values) const {
    Substitution replaced;
    for (size_t index = 0; index < outer_.size(); ++index) {
      replaced.emplace(outer_[index].column, cast_to(values[index], outer_[index].type));
    }
    substitute(expression, replaced);
  }

  Expressions push_join(logical::Join& join, Node& node) {
    const bool is_full = join.kind == JoinKind::Full;
    const bool into_right = is_full || uses_any(node.inputs[1], outer_ids_);
    const bool only_right =
        into_right && join.kind == JoinKind::Inner && !uses_any(node.inputs[0], outer_ids_);
    Expressions values = push(node.inputs[only_right ? 1 : 0]);
    rebind(join.condition, values);
    if (!into_right || only_right) return values;

    const Expressions right = push(node.inputs[1]);
    join.condition = expr::make_and({std::move(join.condition), not_distinct(values, right)});
    for (size_t index = 0; is_full && index < values.size(); ++index) {
      values[index] = add_column(node, call("coalesce", values[index], right[index]), ids_);
    }
    return values;
  }

  Expressions push_union(logical::UnionAll& all, Node& node) {
    ensure(!all.recursive, "a recursive query has no outer columns");
    Expressions values;
    for (size_t branch = 0; branch < node.inputs.size(); ++branch) {
      values = push(node.inputs[branch]);
      for (Expression& value : all.values[branch]) rebind(value, values);
      all.values[branch].insert(all.values[branch].end(), values.begin(), values.end());
    }
    for (Expression& value : values) {
      value = all.columns.emplace_back(define(value, ids_).column).reference();
    }
    return values;
  }

  void limit_each(Node& node, const Expressions& values) {
    logical::Top top = std::get<logical::Top>(std::move(node.operation));
    Node rows = std::move(node.inputs[0]);
    Expression position =
        add_window(rows, values, std::move(top.order), {plans::WindowFunction::RowNumber}, ids_);
    add_filter(rows,
               call("<=", std::move(position), expr::make_integer(static_cast<int64_t>(top.rows))));
    node = std::move(rows);
  }

  Expressions restore_empty_groups(Node& node, const Expressions& keys) {
    // The nodes above know the counts by their ids, which pass to the corrected values.
    logical::Compute counts;
    for (auto& each : std::get<logical::Aggregate>(node.operation).aggregates) {
      if (!is_count(each.call)) continue;
      const logical::Column raw = ids_.make(each.column.type, each.column.name);
      counts.definitions.push_back({std::exchange(each.column, raw), or_zero(raw.reference())});
    }
    Query domain = domain_.read();
    add_join(domain.root, JoinKind::Left, std::move(node), not_distinct(domain.columns, keys));
    node = logical::make_node(std::move(counts), std::move(domain.root));
    return domain.columns;
  }

  Expressions outer_;
  ColumnSet outer_ids_;
  Reusable domain_;
  ColumnMaker& ids_;
};

}  // namespace

Expressions join_to_domain(Node& subquery, Node& rows, ColumnMaker& ids) {
  const std::vector<logical::Column> columns = logical::output_columns(rows);
  const Substitution used = outer_columns(subquery);
  Reusable shared_rows({std::move(rows), references(columns)}, ids);

  Query domain = shared_rows.read();
  rows = std::move(shared_rows).take().root;
  Expressions outer;
  Expressions domain_columns;
  for (size_t index = 0; index < columns.size(); ++index) {
    if (!used.contains(columns[index].id)) continue;
    outer.push_back(columns[index].reference());
    domain_columns.push_back(std::move(domain.columns[index]));
  }
  domain.columns = identifying_values(domain_columns);

  DomainJoin join(outer, distinct(std::move(domain), ids), ids);
  return {not_distinct(identifying_values(outer), join.push(subquery, true))};
}

}  // namespace ampsim::pe::binder
