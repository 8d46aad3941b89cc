#include "pe/optimizer/estimates/column_groups.hpp"

#include <algorithm>
#include <map>

#include "pe/catalog/table.hpp"
#include "pe/optimizer/estimates/table_estimates.hpp"

namespace ampsim::pe::optimizer {
namespace {

using ColumnGroup = std::vector<uint32_t>;

// The conditions "column = constant" on one scan.
struct Equalities {
  const logical::TableScan* scan = nullptr;
  const TableEstimates* table = nullptr;
  std::map<uint32_t, const Expression*> by_position;
};

// The widest first, and among equals those with statistics.
std::vector<ColumnGroup> known_groups(const Equalities& equalities) {
  std::vector<ColumnGroup> groups;
  for (const ColumnStatistics& each : equalities.table->statistics())
    groups.push_back(each.columns);
  const Table& table = *equalities.scan->table;
  groups.push_back(table.primary_index);
  for (const SecondaryIndex& index : table.secondary_indexes) groups.push_back(index.columns);
  std::erase_if(groups, [](const ColumnGroup& group) { return group.size() < 2; });
  std::ranges::stable_sort(groups, std::greater(), &ColumnGroup::size);
  return groups;
}

double share_of_combination(const ColumnStatistics& statistics, const Equalities& equalities) {
  const auto is_wanted = [&](const FrequentValue& frequent) {
    for (size_t index = 0; index < statistics.columns.size(); ++index) {
      const auto& sides = equalities.by_position.at(statistics.columns[index])->arguments;
      if (compare_values(frequent.values[index], sides[1].value, sides[0].type) != 0) return false;
    }
    return true;
  };
  const double rows = std::max<double>(statistics.rows, 1);
  auto other_rows = static_cast<double>(statistics.rows - statistics.null_rows);
  auto other_values = static_cast<double>(statistics.distinct_values);
  for (const FrequentValue& frequent : statistics.frequent_values) {
    if (is_wanted(frequent)) return static_cast<double>(frequent.rows) / rows;
    other_rows -= static_cast<double>(frequent.rows);
    --other_values;
  }
  return std::max(other_rows, 0.0) / std::max(other_values, 1.0) / rows;
}

void add_groups(Equalities& equalities, ColumnGroupShares& result) {
  for (const ColumnGroup& group : known_groups(equalities)) {
    const auto is_given = [&](uint32_t column) { return equalities.by_position.contains(column); };
    const std::optional<double> distinct = equalities.table->distinct_values(group);
    if (!distinct || !std::ranges::all_of(group, is_given)) continue;
    const ColumnStatistics* statistics = equalities.table->statistics_on(group);
    result.shares.push_back(statistics == nullptr ? 1 / *distinct
                                                  : share_of_combination(*statistics, equalities));
    for (const uint32_t column : group) {
      result.conditions.insert(equalities.by_position.extract(column).mapped());
    }
  }
}

}  // namespace

ColumnGroupShares estimate_column_groups(std::span<const Expression> conditions,
                                         const Estimator& estimator) {
  ColumnGroupShares result;
  if (conditions.size() < 2) return result;
  std::vector<Equalities> scans;
  for (const Expression& condition : conditions) {
    const std::vector<Expression>& sides = condition.arguments;
    if (!condition.is_call("=") || !sides[0].is_column() || !sides[1].is_constant()) continue;
    const ColumnProfile column = estimator.profile(sides[0]);
    if (column.scan == nullptr || column.is_grouped) continue;
    auto found = std::ranges::find(scans, column.scan, &Equalities::scan);
    if (found == scans.end()) found = scans.insert(scans.end(), {column.scan, column.table});
    found->by_position.emplace(column.position, &condition);
  }
  for (Equalities& equalities : scans) add_groups(equalities, result);
  return result;
}

}  // namespace ampsim::pe::optimizer
