#include "pe/optimizer/column_set.hpp"

#include <algorithm>
#include <array>

#include "expr/analysis.hpp"

namespace ampsim::pe::optimizer {

bool is_comparison(const Expression& expression) {
  const auto is_call = [&](const char* function) { return expression.is_call(function); };
  return std::ranges::any_of(std::array{"=", "<", "<=", ">", ">="}, is_call);
}

ColumnSet column_set_of(const logical::Node& node) {
  ColumnSet columns;
  for (const logical::Column& column : logical::output_columns(node)) columns.insert(column.id);
  return columns;
}

void add_columns_of(const Expression& expression, ColumnSet& columns) {
  for (const ColumnId id : expr::columns_of(expression)) columns.insert(id);
}

bool uses_only(const Expression& expression, const ColumnSet& columns) {
  return std::ranges::all_of(expr::columns_of(expression),
                             [&](ColumnId id) { return columns.contains(id); });
}

}  // namespace ampsim::pe::optimizer
