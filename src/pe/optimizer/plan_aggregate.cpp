#include "pe/optimizer/plan_aggregate.hpp"

#include <algorithm>

#include "core/settings.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/joins/aggregate_filter.hpp"

namespace ampsim::pe::optimizer {
namespace {

using plans::AggregateFunction;

std::vector<Expression> values_of(const std::vector<logical::Definition>& keys) {
  std::vector<Expression> values;
  for (const logical::Definition& key : keys) values.push_back(key.value);
  return values;
}

void add_stage(Stream& stream, const logical::Aggregate& aggregate, bool is_second_phase,
               double group_count, Slicer& slicer) {
  const std::vector<Expression> keys = values_of(aggregate.keys);
  std::optional<plans::Slicing> slicing = slicer.arrange(
      stream, stream.placement.placing_values(keys), group_count * stream.placement.busiest_share);
  plans::Aggregate stage{.keys = stream.locate(keys), .combines_partial_results = is_second_phase};
  std::vector<logical::Column> columns;
  for (const auto& [column, value] : aggregate.keys) {
    columns.push_back(column);
    stream.placement.add_copy(column.id, value);
  }
  for (const auto& [column, call] : aggregate.aggregates) {
    stage.aggregates.push_back({call.function, stream.locate(call.argument)});
    columns.push_back(column);
  }
  stream.pipeline.stages.push_back({std::move(stage), std::move(slicing)});
  stream.columns = std::move(columns);
}

// If the aggregate wants nothing but the MIN or MAX of a whole table's columns, tells the scan so.
void ask_for_extremes(Stream& stream, const logical::Aggregate& aggregate) {
  auto* scan = std::get_if<plans::TableScan>(&stream.pipeline.source);
  if (scan == nullptr || !stream.pipeline.stages.empty() || !aggregate.keys.empty() ||
      scan->partitions || scan->lookup || scan->row_hash || !scan->bounds.empty()) {
    return;
  }
  std::vector<plans::ColumnExtreme> extremes;
  for (const auto& [column, call] : aggregate.aggregates) {
    const bool greatest = call.function == AggregateFunction::Max;
    if ((!greatest && call.function != AggregateFunction::Min) || !call.argument.is_column() ||
        call.argument.type.representation() != Representation::Integer) {
      return;
    }
    const uint32_t stored = scan->columns[stream.locate(call.argument).column];
    if (stored >= plans::kPartitionColumn) return;
    extremes.push_back({stored, greatest});
  }
  scan->extremes = std::move(extremes);
}

// Of the first phase, which is the stream's last stage. It then evaluates some keys twice.
void allow_passing_rows(Stream& stream) {
  auto& stage = std::get<plans::Aggregate>(stream.pipeline.stages.back().operation);
  if (stage.keys.empty() || std::ranges::any_of(stage.keys, expr::is_volatile)) return;
  constexpr double kMostRows = 1e15;
  stage.first_phase_rows = static_cast<uint64_t>(std::clamp(stream.busiest_rows(), 1.0, kMostRows));
}

// Needless slices cost little and missing ones much, so a guess errs on the high side.
double groups_to_slice_for(const Size& groups, double input_rows,
                           const std::vector<Expression>& keys) {
  return (groups.confidence == Confidence::None ? input_rows : groups.rows) *
         cache_lines_of(pointers_to(keys));
}

// Over the first phase's columns, and giving the same ones.
logical::Aggregate second_phase(logical::Aggregate aggregate) {
  for (auto& [column, value] : aggregate.keys) value = column.reference();
  for (auto& [column, call] : aggregate.aggregates) {
    if (call.function == AggregateFunction::CountRows ||
        call.function == AggregateFunction::Count) {
      call.function = AggregateFunction::Sum;
    }
    call.argument = column.reference();
    column.type = call.result_type();
  }
  return aggregate;
}

// A sum of counts comes out as a DECIMAL.
void restore_types(Stream& stream, const std::vector<logical::Column>& columns) {
  std::vector<logical::Definition> definitions;
  for (size_t index = 0; index < columns.size(); ++index) {
    Expression value = stream.columns[index].reference();
    if (value.type != columns[index].type) value = expr::make_cast(value, columns[index].type);
    definitions.push_back({columns[index], std::move(value)});
  }
  stream.project(definitions);
}

}  // namespace

Stream plan_aggregate(const logical::Node& input, logical::Aggregate aggregate,
                      const ColumnSet& needed, Planner& planner) {
  std::erase_if(aggregate.aggregates,
                [&](const auto& each) { return !needed.contains(each.column.id); });
  ColumnSet inputs;
  for (const auto& key : aggregate.keys) add_columns_of(key.value, inputs);
  for (const auto& each : aggregate.aggregates) add_columns_of(each.call.argument, inputs);
  Stream stream = planner.plan(input, inputs);
  for (const auto& key : aggregate.keys) apply_group_filter(key, stream, planner);
  if (planner.settings().block_skipping) ask_for_extremes(stream, aggregate);

  Estimator& estimator = planner.estimator();
  const std::vector<Expression> keys = values_of(aggregate.keys);
  const Size groups = estimator.group(stream.size, keys);
  for (const auto& [column, value] : aggregate.keys) {
    ColumnProfile profile = estimator.profile(value);
    profile.forget_frequencies();
    estimator.define(column.id, profile);
  }
  for (const auto& each : aggregate.aggregates) {
    estimator.define(each.column.id, {.distinct = groups.rows});
  }

  const double input_rows = stream.size.rows;
  const bool is_local = stream.placement.keeps_together(keys);
  add_stage(stream, aggregate, false, groups.rows, planner.slicer());
  if (!is_local) {
    allow_passing_rows(stream);
    const double partial_rows = groups.rows * estimator.amp_count();
    stream.size = {keys.empty() ? partial_rows : std::min(stream.size.rows, partial_rows),
                   groups.confidence};
    const std::vector<logical::Column> columns = stream.columns;
    const logical::Aggregate combining = second_phase(std::move(aggregate));
    stream = planner.steps().redistribute(std::move(stream), values_of(combining.keys));
    add_stage(stream, combining, true, groups_to_slice_for(groups, input_rows, keys),
              planner.slicer());
    restore_types(stream, columns);
  }
  stream.size = groups;
  return stream;
}

}  // namespace ampsim::pe::optimizer
