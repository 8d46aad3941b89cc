#include "pe/optimizer/access/listed_keys.hpp"

#include <algorithm>

#include "pe/catalog/table.hpp"
#include "pe/optimizer/joins/costs.hpp"

namespace ampsim::pe::optimizer {
namespace {

// Returns false unless the condition holds only for values that it names.
bool add_listed_values(const Expression& condition, ColumnId key, plans::ValuesScan& values) {
  const std::vector<Expression>& arguments = condition.arguments;
  if (condition.is_call("or")) {
    return std::ranges::all_of(arguments, [&](const Expression& branch) {
      return add_listed_values(branch, key, values);
    });
  }
  if (!condition.is_call("=") && !condition.is_call("in")) return false;
  if (!arguments[0].is_column() || arguments[0].column != key) return false;
  return std::all_of(arguments.begin() + 1, arguments.end(), [&](const Expression& value) {
    values.rows.push_back({value.value});
    return value.is_constant();
  });
}

}  // namespace

std::optional<plans::SpoolLookup> look_up_listed_keys(const logical::TableScan& scan,
                                                      const Conditions& conditions,
                                                      Planner& planner) {
  if (scan.table->primary_index.size() != 1) return std::nullopt;
  const auto position = std::ranges::find(scan.positions, scan.table->primary_index.front());
  if (position == scan.positions.end()) return std::nullopt;
  const logical::Column& key = scan.columns[position - scan.positions.begin()];
  double probes_each = 1;
  for (const logical::PartitionLevel& level : scan.partition_levels) probes_each *= level.count;

  for (const Expression& condition : conditions) {
    plans::ValuesScan values{{key.type}};
    if (!add_listed_values(condition, key.id, values)) continue;
    const auto count = static_cast<double>(values.rows.size());
    const double table_rows = planner.estimator().profile(key.reference()).table_rows;
    if (cost::kStep + count * probes_each * cost::kLookup >= table_rows * cost::kScanRow) continue;
    const Stream spool = planner.steps().redistribute(
        {{std::move(values)}, {key}, Placement::on_amp(0), {count}}, {key.reference()});
    return plans::SpoolLookup{std::get<plans::SpoolScan>(spool.pipeline.source),
                              {spool.locate(key.reference())}};
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::optimizer
