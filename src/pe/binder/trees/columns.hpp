#pragma once

#include <map>
#include <set>

#include "pe/binder/trees/build.hpp"

// Which columns a tree defines and uses. Until its subqueries are flattened, a tree can use
// columns that an enclosing query defines: its outer columns.
namespace ampsim::pe::binder {

using ColumnSet = std::set<logical::ColumnId>;
using Substitution = std::map<logical::ColumnId, Expression>;

// Of the node's output.
ColumnSet ids_of(const Node& node);

bool uses_any(const Expression& expression, const ColumnSet& columns);
// Anywhere in the tree.
bool uses_any(Node& root, const ColumnSet& columns);
std::vector<Expression*> all_expressions(Node& root);
// These give a reference to each column, by its id.
void collect_references(const Expression& expression, Substitution& found);
Substitution outer_columns(Node& root);

void substitute(Expression& expression, const Substitution& values);

// A copy that defines new ids, so that both can be in one request.
Query renumbered(Query query, ColumnMaker& ids);

// Over no rows a count is 0, and any other aggregate NULL.
bool is_count(const plans::AggregateCall& call);
// The output columns that are certainly not NULL.
ColumnSet never_null_columns(const Node& node);
bool is_never_null(const Expression& value, const ColumnSet& never_null);

}  // namespace ampsim::pe::binder
