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

// False if it would grow too much: through views on views, it can double at each level.
bool can_substitute(const Expression& expression,
                    const std::vector<logical::Definition>& definitions);
// Puts each definition's value in place of its column.
Expression substitute(Expression expression, const std::vector<logical::Definition>& definitions);

bool is_volatile(const std::vector<logical::Definition>& definitions);

}  // namespace ampsim::pe::optimizer
