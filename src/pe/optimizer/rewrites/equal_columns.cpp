#include "pe/optimizer/rewrites/equal_columns.hpp"

#include <map>

namespace ampsim::pe::optimizer {

bool equates_columns(const Expression& condition) {
  if (!condition.is_call("=")) return false;
  const Expression& left = condition.arguments[0];
  const Expression& right = condition.arguments[1];
  return left.is_column() && right.is_column() && left.column != right.column &&
         left.type.collation() == right.type.collation();
}

std::vector<std::vector<Expression>> equal_columns(const Conditions& conditions) {
  std::vector<std::vector<Expression>> groups;
  std::map<ColumnId, size_t> group_of;
  const auto find_group = [&](const Expression& column) {
    const auto [entry, is_new] = group_of.emplace(column.column, groups.size());
    if (is_new) groups.push_back({column});
    return entry->second;
  };
  for (const Expression& condition : conditions) {
    if (!equates_columns(condition)) continue;
    const size_t kept = find_group(condition.arguments[0]);
    const size_t absorbed = find_group(condition.arguments[1]);
    if (kept == absorbed) continue;
    for (Expression& column : groups[absorbed]) {
      group_of[column.column] = kept;
      groups[kept].push_back(std::move(column));
    }
    groups[absorbed].clear();
  }
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

}  // namespace ampsim::pe::optimizer
