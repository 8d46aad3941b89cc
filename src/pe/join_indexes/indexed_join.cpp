#include "pe/join_indexes/indexed_join.hpp"

#include <map>

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/rewrites/fold_views.hpp"
#include "pe/optimizer/rewrites/substitute.hpp"

namespace ampsim::pe::join_indexes {
namespace {

using expr::Expression;
using logical::Node;

std::vector<Expression*> pointers_into(Expressions& expressions) {
  std::vector<Expression*> pointers;
  for (Expression& expression : expressions) pointers.push_back(&expression);
  return pointers;
}

std::vector<Expression*> expressions_in(IndexedJoin& join) {
  std::vector<Expression*> pointers = pointers_into(join.conditions);
  for (Expression& value : join.values) pointers.push_back(&value);
  for (plans::AggregateCall& call : join.aggregates) pointers.push_back(&call.argument);
  return pointers;
}

// Turns the ids of the inputs' columns into positions. Fails on anything but a table's own column.
bool take_tables(const InnerJoins& joins, IndexedJoin& join) {
  std::map<logical::ColumnId, uint32_t> positions;
  uint32_t first = 0;
  for (const Node* input : joins.inputs) {
    const auto* scan = std::get_if<logical::TableScan>(&input->operation);
    if (scan == nullptr) return false;
    join.tables.push_back(scan->table);
    for (size_t index = 0; index < scan->columns.size(); ++index) {
      if (scan->positions[index] >= scan->table->columns.size()) continue;
      positions[scan->columns[index].id] = first + scan->positions[index];
    }
    first += scan->table->columns.size();
  }
  bool is_storable = true;
  for (Expression* expression : expressions_in(join)) {
    is_storable = is_storable && !expr::is_volatile(*expression);
    *expression = expr::replace_columns(std::move(*expression), [&](Expression column) {
      is_storable = is_storable && positions.contains(column.column);
      column.column = positions[column.column];
      return column;
    });
  }
  return is_storable;
}

// A grouped index keeps the keys and the plain aggregates, from which any query can go on.
std::vector<std::optional<uint32_t>> take_grouping(const Node& node, const Expressions& outputs,
                                                   IndexedJoin& join) {
  const auto& group = std::get<logical::Aggregate>(node.operation);
  join.is_grouped = true;
  for (const logical::Definition& key : group.keys) join.values.push_back(key.value);
  for (const auto& aggregate : group.aggregates) join.aggregates.push_back(aggregate.call);
  const std::vector<logical::Column> stored = logical::output_columns(node);
  std::vector<std::optional<uint32_t>> shown(outputs.size());
  for (size_t output = 0; output < outputs.size(); ++output) {
    const std::vector<uint32_t> read = expr::columns_of(outputs[output]);
    for (uint32_t position = 0; position < stored.size(); ++position) {
      if (read == std::vector{stored[position].id}) shown[output] = position;
    }
  }
  return shown;
}

}  // namespace

changes::Positions IndexedJoin::columns_read(size_t table) const {
  uint32_t first = 0;
  for (size_t earlier = 0; earlier < table; ++earlier) first += tables[earlier]->columns.size();
  changes::Positions positions;
  IndexedJoin copy = *this;
  for (const Expression* expression : expressions_in(copy)) {
    for (const uint32_t column : expr::columns_of(*expression)) {
      if (column < first || column - first >= tables[table]->columns.size()) continue;
      positions.push_back(column - first);
    }
  }
  return positions;
}

std::optional<IndexedJoin> as_indexed_join(logical::Query query,
                                           std::vector<std::optional<uint32_t>>& output_columns) {
  optimizer::fold_views(query.root, pointers_into(query.columns));
  Node* node = &skip_computed_columns(query.root, pointers_into(query.columns));
  IndexedJoin join;
  if (std::holds_alternative<logical::Aggregate>(node->operation)) {
    output_columns = take_grouping(*node, query.columns, join);
    node = &skip_computed_columns(node->inputs[0], expressions_in(join));
  } else {
    join.values = query.columns;
    for (uint32_t position = 0; position < join.values.size(); ++position) {
      output_columns.emplace_back(position);
    }
  }
  const InnerJoins joins(*node);
  join.conditions = joins.conditions;
  if (!take_tables(joins, join)) return std::nullopt;
  return join;
}

logical::Query join_rows(const IndexedJoin& join, std::vector<logical::Query> sources,
                         logical::ColumnMaker& ids) {
  Expressions columns;
  for (const logical::Query& source : sources) changes::append(columns, source.columns);
  IndexedJoin bound = join;
  for (Expression* expression : expressions_in(bound)) {
    *expression = changes::over_values(std::move(*expression), columns);
  }
  logical::Query rows = std::move(sources.front());
  for (logical::Query& source : std::span(sources).subspan(1)) {
    rows = changes::join_with(
        std::move(rows), {logical::JoinKind::Inner, expr::make_condition(true)}, std::move(source));
  }
  rows = changes::keep_rows(std::move(rows), expr::make_and(bound.conditions));
  rows.columns = bound.values;
  if (!join.is_grouped) return rows;

  logical::Aggregate group;
  for (const Expression& key : bound.values) {
    group.keys.push_back({ids.make(key.type, expr::to_sql(key)), key});
  }
  for (const plans::AggregateCall& call : bound.aggregates) {
    group.aggregates.push_back({ids.make(call.result_type(), "aggregate"), call});
  }
  rows = {make_node(std::move(group), std::move(rows.root))};
  for (const logical::Column& column : logical::output_columns(rows.root)) {
    rows.columns.push_back(column.reference());
  }
  return rows;
}

std::vector<logical::Query> scan_tables(const IndexedJoin& join, logical::ColumnMaker& ids) {
  std::vector<logical::Query> scans;
  for (const TablePointer& table : join.tables) {
    scans.push_back(
        changes::scan_columns(table, changes::positions_from(0, table->columns.size()), ids));
  }
  return scans;
}

// An inner condition goes first, since it may be what keeps an outer one from failing.
void InnerJoins::take_apart(Node& node) {
  const auto* filter = std::get_if<logical::Filter>(&node.operation);
  const auto* join = std::get_if<logical::Join>(&node.operation);
  const Expression* condition = filter == nullptr ? nullptr : &filter->condition;
  if (join != nullptr && join->kind == logical::JoinKind::Inner) condition = &join->condition;
  if (condition == nullptr || expr::is_volatile(*condition)) return inputs.push_back(&node);
  for (Node& input : node.inputs) take_apart(input);
  changes::append(conditions, expr::conjuncts(*condition));
}

Node& skip_computed_columns(Node& node, const std::vector<Expression*>& expressions) {
  const auto* compute = std::get_if<logical::Compute>(&node.operation);
  if (compute == nullptr || optimizer::is_volatile(compute->definitions)) return node;
  for (const Expression* expression : expressions) {
    if (!optimizer::can_substitute(*expression, compute->definitions)) return node;
  }
  for (Expression* expression : expressions) {
    *expression = optimizer::substitute(std::move(*expression), compute->definitions);
  }
  return skip_computed_columns(node.inputs[0], expressions);
}

}  // namespace ampsim::pe::join_indexes
