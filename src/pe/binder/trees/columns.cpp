#include "pe/binder/trees/columns.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/overloaded.hpp"

namespace ampsim::pe::binder {
namespace {

// Nested correlated subqueries are copied, which can double a tree at each level.
constexpr logical::ColumnId kMaxColumns = 500'000;

void collect_definitions(Node& node, std::vector<logical::Column*>& found) {
  const auto add = [&](auto& definitions) {
    for (auto& definition : definitions) found.push_back(&definition.column);
  };
  std::visit(Overloaded{[](logical::Filter&) {}, [](logical::Top&) {},
                        [&](logical::Compute& compute) { add(compute.definitions); },
                        [&](logical::Window& window) { add(window.calls); },
                        [&](logical::Join& join) {
                          if (join.kind == logical::JoinKind::Mark) found.push_back(&join.mark);
                        },
                        [&](logical::Aggregate& aggregate) {
                          add(aggregate.keys);
                          add(aggregate.aggregates);
                        },
                        [&](auto& source) {
                          for (logical::Column& column : source.columns) found.push_back(&column);
                        }},
             node.operation);
  for (Node& input : node.inputs) collect_definitions(input, found);
}

std::vector<logical::Column*> all_definitions(Node& root) {
  std::vector<logical::Column*> found;
  collect_definitions(root, found);
  return found;
}

void collect_expressions(Node& node, std::vector<Expression*>& found) {
  for (Expression* expression : logical::expressions_of(node)) found.push_back(expression);
  if (auto* scan = std::get_if<logical::TableScan>(&node.operation)) {
    for (logical::PartitionLevel& level : scan->partition_levels) found.push_back(&level.number);
    for (Expressions& subjects : scan->statistics_subjects) {
      for (Expression& subject : subjects) found.push_back(&subject);
    }
  }
  for (Node& input : node.inputs) collect_expressions(input, found);
}

}  // namespace

ColumnSet ids_of(const Node& node) {
  ColumnSet ids;
  for (const logical::Column& column : logical::output_columns(node)) ids.insert(column.id);
  return ids;
}

bool uses_any(const Expression& expression, const ColumnSet& columns) {
  if (expression.is_column()) return columns.contains(expression.column);
  for (const Expression& argument : expression.arguments) {
    if (uses_any(argument, columns)) return true;
  }
  return false;
}

bool uses_any(Node& root, const ColumnSet& columns) {
  const std::vector<Expression*> expressions = all_expressions(root);
  return std::any_of(expressions.begin(), expressions.end(),
                     [&](const Expression* expression) { return uses_any(*expression, columns); });
}

std::vector<Expression*> all_expressions(Node& root) {
  std::vector<Expression*> found;
  collect_expressions(root, found);
  return found;
}

void collect_references(const Expression& expression, Substitution& found) {
  if (expression.is_column()) found.emplace(expression.column, expression);
  for (const Expression& argument : expression.arguments) collect_references(argument, found);
}

Substitution outer_columns(Node& root) {
  Substitution used;
  for (const Expression* expression : all_expressions(root)) collect_references(*expression, used);
  for (const logical::Column* column : all_definitions(root)) used.erase(column->id);
  return used;
}

void substitute(Expression& expression, const Substitution& values) {
  for (Expression& argument : expression.arguments) substitute(argument, values);
  if (!expression.is_column()) return;
  if (const auto found = values.find(expression.column); found != values.end()) {
    expression = found->second;
  }
}

Query renumbered(Query query, ColumnMaker& ids) {
  Substitution renamed;
  for (logical::Column* column : all_definitions(query.root)) {
    const logical::ColumnId old_id = column->id;
    *column = ids.make(column->type, column->name);
    if (column->id > kMaxColumns) {
      fail(ErrorCode::LimitExceeded, "The statement is too large once its subqueries are joins.");
    }
    renamed.emplace(old_id, column->reference());
  }
  for (Expression* expression : all_expressions(query.root)) substitute(*expression, renamed);
  for (Expression& value : query.columns) substitute(value, renamed);
  return query;
}

}  // namespace ampsim::pe::binder
