#pragma once

#include <set>

#include "pe/logical/node.hpp"

namespace ampsim::pe::optimizer {

using expr::Expression;
using logical::ColumnId;

using ColumnSet = std::set<ColumnId>;
// All of them must hold.
using Conditions = std::vector<Expression>;

ColumnSet column_set_of(const logical::Node& node);
void add_columns_of(const Expression& expression, ColumnSet& columns);
bool uses_only(const Expression& expression, const ColumnSet& columns);

// An equality or a bound.
bool is_comparison(const Expression& expression);

}  // namespace ampsim::pe::optimizer
