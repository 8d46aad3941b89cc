#pragma once

#include "expr/build.hpp"
#include "pe/logical/node.hpp"

// Short ways to make the expressions and nodes that SQL is lowered to.
namespace ampsim::pe::binder {

using expr::Expression;
using Expressions = std::vector<Expression>;
using logical::ColumnMaker;
using logical::Node;
using logical::Query;

// Unlike a braced list, this moves what it is given.
template <class... Items>
Expressions list_of(Items... items) {
  Expressions list;
  (list.push_back(std::move(items)), ...);
  return list;
}

template <class... Arguments>
Expression call(std::string_view function, Arguments... arguments) {
  return expr::make_call(function, list_of(std::move(arguments)...));
}

// `value` where `condition` holds, and NULL elsewhere.
Expression only_if(Expression condition, Expression value);
// 0 in place of NULL.
Expression or_zero(Expression number);
Expression cast_to(Expression value, const Type& type);
bool is_null_constant(const Expression& value);
// Where `value` is in `list`, after adding it if it is new.
size_t position_in(Expressions& list, const Expression& value);

// A new column for `value`, named after it.
logical::Definition define(Expression value, ColumnMaker& ids);
// For EXPLAIN: "SUM(amount)".
std::string name_of(const plans::AggregateCall& call);
Expressions references(const std::vector<logical::Column>& columns);
// Ascending, with NULL first.
std::vector<plans::SortKey> ascending(Expression value);

Node one_row(ColumnMaker& ids);

// Each of these puts a node on top of `root`.
void add_filter(Node& root, Expression condition);
void add_join(Node& root, logical::JoinKind kind, Node right, Expression condition);
void add_cross_join(Node& root, Node right);
// These return the column that they add.
Expression add_mark_join(Node& root, Node right, Expression condition, ColumnMaker& ids);
Expression add_column(Node& root, Expression value, ColumnMaker& ids);
Expression add_window(Node& root, Expressions partition, std::vector<plans::SortKey> order,
                      plans::WindowCall call, ColumnMaker& ids);

// Makes each of the query's values a column of its root, so that it is computed once and becomes
// NULL under an outer join.
Query with_computed_columns(Query query, ColumnMaker& ids);
Query distinct(Query query, ColumnMaker& ids);
// The branches must agree in their types.
Query union_all(std::vector<Query> branches, ColumnMaker& ids);
// That the lists are equal item by item, taking NULL as equal to NULL.
Expression not_distinct(const Expressions& left, const Expressions& right);

}  // namespace ampsim::pe::binder
