#include "pe/optimizer/column_set.hpp"

#include <algorithm>

#include "expr/analysis.hpp"

namespace ampsim::pe::optimizer {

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

Expression substitute(Expression expression, const std::vector<logical::Definition>& definitions) {
  return expr::replace_columns(std::move(expression), [&](const Expression& column) {
    for (const logical::Definition& definition : definitions) {
      if (definition.column.id == column.column) return definition.value;
    }
    return column;
  });
}

bool is_volatile(const std::vector<logical::Definition>& definitions) {
  return std::ranges::any_of(definitions, [](const logical::Definition& definition) {
    return expr::is_volatile(definition.value);
  });
}

}  // namespace ampsim::pe::optimizer
