#include "pe/dictionary/system_table.hpp"

#include <algorithm>

namespace ampsim::pe {
namespace {

// The log can be far larger than memory, and most questions are about one statement.
void narrow_query_ids(SystemRead& part, const expr::Expression& condition, logical::ColumnId id) {
  if (condition.arguments.size() != 2) return;
  const expr::Expression& column = condition.arguments[0];
  const expr::Expression& bound = condition.arguments[1];
  if (!column.is_column() || column.column != id || !bound.is_constant() || bound.type.scale != 0) {
    return;
  }
  const auto* number = std::get_if<Int128>(&bound.value.content);
  if (number == nullptr) return;
  const auto limit = static_cast<int64_t>(std::clamp<Int128>(*number, 0, INT64_MAX));
  if (condition.is_call("=") || condition.is_call(">") || condition.is_call(">=")) {
    part.first_query_id = std::max(part.first_query_id, limit);
  }
  if (condition.is_call("=") || condition.is_call("<") || condition.is_call("<=")) {
    part.last_query_id = std::min(part.last_query_id, limit);
  }
}

}  // namespace

logical::Generate SystemTable::fetch(std::span<const logical::Column> columns,
                                     const std::set<logical::ColumnId>& needed,
                                     std::span<const expr::Expression> conditions) const {
  SystemRead part;
  plans::ValuesScan values;
  std::vector<logical::Column> kept;
  for (uint32_t position = 0; position < columns.size(); ++position) {
    if (!needed.contains(columns[position].id)) continue;
    part.positions.push_back(position);
    values.types.push_back(columns[position].type);
    kept.push_back(columns[position]);
  }
  if (const std::optional<uint32_t> query_id = definition.find_column("QueryID")) {
    for (const expr::Expression& condition : conditions) {
      narrow_query_ids(part, condition, columns[*query_id].id);
    }
  }
  values.rows = read(part);
  const auto rows = static_cast<double>(values.rows.size());
  return {std::move(values), std::move(kept), rows};
}

}  // namespace ampsim::pe
