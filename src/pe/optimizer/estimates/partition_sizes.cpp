#include "pe/optimizer/estimates/partition_sizes.hpp"

#include <algorithm>

#include "expr/build.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"
#include "pe/optimizer/estimates/value_distribution.hpp"

namespace ampsim::pe::optimizer {
namespace {

double share_in(const std::vector<plans::PartitionRange>& partitions,
                const ColumnStatistics& statistics) {
  const Expression number = expr::make_column(0, kBigInt, "PARTITION");
  std::vector<Expression> tests;
  for (const auto& [first, last] : partitions) {
    tests.push_back(expr::make_and({expr::make_call(">=", {number, expr::make_integer(first)}),
                                    expr::make_call("<=", {number, expr::make_integer(last)})}));
  }
  return share_passing({expr::make_or(std::move(tests))}, kBigInt, statistics);
}

}  // namespace

Size filter_partitions(const logical::TableScan& scan,
                       const std::optional<std::vector<plans::PartitionRange>>& partitions,
                       Size table, const Conditions& conditions, Estimator& estimator) {
  const size_t index =
      std::ranges::find(scan.positions, plans::kPartitionColumn) - scan.positions.begin();
  const ColumnStatistics* statistics =
      partitions && index < scan.columns.size()
          ? estimator.profile(scan.columns[index].reference()).statistics
          : nullptr;
  if (statistics == nullptr) return estimator.filter(table, conditions);

  ColumnSet partitioning{scan.columns[index].id};
  for (const logical::PartitionLevel& level : scan.partition_levels) {
    add_columns_of(level.number, partitioning);
  }
  Conditions choosing;
  Conditions others;
  for (const Expression& condition : conditions) {
    (uses_only(condition, partitioning) ? choosing : others).push_back(condition);
  }
  if (estimate_selectivity(choosing, estimator).confidence != Confidence::None) {
    return estimator.filter(table, conditions);
  }
  return estimator.filter({table.rows * share_in(*partitions, *statistics),
                           std::min(table.confidence, Confidence::Low)},
                          others);
}

}  // namespace ampsim::pe::optimizer
