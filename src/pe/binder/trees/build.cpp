#include "pe/binder/trees/build.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {
namespace {

// A name quotes the names below it, so without a limit it could double at each level.
constexpr size_t kMaxNameLength = 120;

std::string short_text(const Expression& value) {
  return std::string(first_characters(expr::to_sql(value), kMaxNameLength));
}

}  // namespace

Expression only_if(Expression condition, Expression value) {
  Expression null = expr::make_null(value.type);
  return call("case", std::move(condition), std::move(value), std::move(null));
}

Expression or_zero(Expression number) {
  Expression zero = expr::make_constant(Value::of_integer(0), number.type);
  return call("coalesce", std::move(number), std::move(zero));
}

Expression cast_to(Expression value, const Type& type) {
  return value.type == type ? value : expr::make_cast(std::move(value), type);
}

bool is_null_constant(const Expression& value) {
  return value.is_constant() && value.value.is_null();
}

size_t position_in(Expressions& list, const Expression& value) {
  const size_t position = std::find(list.begin(), list.end(), value) - list.begin();
  if (position == list.size()) list.push_back(value);
  return position;
}

logical::Definition define(Expression value, ColumnMaker& ids) {
  return {ids.make(value.type, short_text(value)), std::move(value)};
}

std::string name_of(const plans::AggregateCall& call) {
  if (call.function == plans::AggregateFunction::CountRows) return "COUNT(*)";
  constexpr std::array<const char*, 5> kNames = {"", "COUNT(", "SUM(", "MIN(", "MAX("};
  return kNames[static_cast<size_t>(call.function)] + short_text(call.argument) + ")";
}

Expressions references(const std::vector<logical::Column>& columns) {
  Expressions list;
  for (const logical::Column& column : columns) list.push_back(column.reference());
  return list;
}

std::vector<plans::SortKey> ascending(Expression value) {
  return {{std::move(value)}};
}

Node one_row(ColumnMaker& ids) {
  return {logical::Generate{plans::ValuesScan{{kByteInt}, {{Value::of_integer(1)}}},
                            {ids.make(kByteInt, "1")}}};
}

void add_filter(Node& root, Expression condition) {
  if (condition == expr::make_condition(true)) return;
  root = logical::make_node(logical::Filter{std::move(condition)}, std::move(root));
}

void add_join(Node& root, logical::JoinKind kind, Node right, Expression condition) {
  root = logical::make_node(logical::Join{kind, std::move(condition)}, std::move(root),
                            std::move(right));
}

void add_cross_join(Node& root, Node right) {
  add_join(root, logical::JoinKind::Inner, std::move(right), expr::make_condition(true));
}

Expression add_mark_join(Node& root, Node right, Expression condition, ColumnMaker& ids) {
  add_join(root, logical::JoinKind::Mark, std::move(right), std::move(condition));
  logical::Column& mark = std::get<logical::Join>(root.operation).mark;
  mark = ids.make(kBoolean, "matched");
  return mark.reference();
}

Expression add_column(Node& root, Expression value, ColumnMaker& ids) {
  const logical::Definition definition = define(std::move(value), ids);
  root = logical::make_node(logical::Compute{{definition}}, std::move(root));
  return definition.column.reference();
}

Expression add_window(Node& root, Expressions partition, std::vector<plans::SortKey> order,
                      plans::WindowCall call, ColumnMaker& ids) {
  const bool counts = call.function == plans::WindowFunction::Aggregate;
  const logical::Column column = ids.make(call.result_type(), counts ? "row_count" : "position");
  root = logical::make_node(
      logical::Window{std::move(partition), std::move(order), {{column, std::move(call)}}},
      std::move(root));
  return column.reference();
}

Query with_computed_columns(Query query, ColumnMaker& ids) {
  const ColumnSet own = ids_of(query.root);
  logical::Compute compute;
  for (Expression& value : query.columns) {
    if (value.is_column() && own.contains(value.column)) continue;
    value = compute.definitions.emplace_back(define(std::move(value), ids)).column.reference();
  }
  if (!compute.definitions.empty()) {
    query.root = logical::make_node(std::move(compute), std::move(query.root));
  }
  return query;
}

Query distinct(Query query, ColumnMaker& ids) {
  logical::Aggregate aggregate;
  Expressions keys;
  for (Expression& value : query.columns) {
    const size_t key = position_in(keys, value);
    if (key == aggregate.keys.size()) aggregate.keys.push_back(define(std::move(value), ids));
    value = aggregate.keys[key].column.reference();
  }
  query.root = logical::make_node(std::move(aggregate), std::move(query.root));
  return query;
}

Query union_all(std::vector<Query> branches, ColumnMaker& ids) {
  if (branches.size() == 1) return std::move(branches[0]);
  logical::UnionAll all;
  for (const Expression& value : branches[0].columns) {
    all.columns.push_back(define(value, ids).column);
  }
  Query result{.columns = references(all.columns)};
  for (Query& branch : branches) {
    all.values.push_back(std::move(branch.columns));
    result.root.inputs.push_back(std::move(branch.root));
  }
  result.root.operation = std::move(all);
  return result;
}

Expression not_distinct(const Expressions& left, const Expressions& right) {
  Expressions tests;
  for (size_t item = 0; item < left.size(); ++item) {
    tests.push_back(call("is_not_distinct", left[item], right[item]));
  }
  return expr::make_and(std::move(tests));
}

}  // namespace ampsim::pe::binder
