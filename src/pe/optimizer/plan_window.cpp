#include "pe/optimizer/plan_window.hpp"

#include <algorithm>

#include "core/settings.hpp"
#include "expr/analysis.hpp"

namespace ampsim::pe::optimizer {
namespace {

constexpr int64_t kMostRanks = 100;

// The last rank that a condition such as `rank <= 3` lets through.
std::optional<Int128> last_rank(const Expression& condition, const logical::Window& window) {
  if (!condition.is_call("=") && !condition.is_call("<=") && !condition.is_call("<")) return {};
  const Expression& tested = condition.arguments[0];
  const Expression& bound = condition.arguments[1];
  const Expression& rank = tested.is_call("cast") ? tested.arguments[0] : tested;
  const auto is_tested = [&](const auto& each) { return each.column.id == rank.column; };
  if (!rank.is_column() || std::ranges::none_of(window.calls, is_tested) ||
      !tested.type.is_integer() || !bound.type.is_integer() || !bound.is_constant() ||
      bound.value.is_null()) {
    return {};
  }
  return bound.value.integer() - (condition.is_call("<") ? 1 : 0);
}

// Such a call of one row counts only rows before it, and every one of them.
bool counts_earlier_rows(const logical::WindowDefinition& definition) {
  return definition.call.function == plans::WindowFunction::RowNumber ||
         definition.call.function == plans::WindowFunction::Rank;
}

// How many of each partition's first rows can meet the conditions, if that is few.
std::optional<uint32_t> contending_ranks(const logical::Window& window,
                                         const Conditions& conditions) {
  if (window.order.empty() || !std::ranges::all_of(window.calls, counts_earlier_rows)) return {};
  const Expression& key = window.order.front().value;
  if (key.type.representation() == Representation::Text || expr::is_volatile(key) ||
      std::ranges::any_of(window.partition, expr::is_volatile)) {
    return {};
  }
  for (const Expression& condition : conditions) {
    const std::optional<Int128> ranks = last_rank(condition, window);
    if (ranks && *ranks >= 1 && *ranks <= kMostRanks) return static_cast<uint32_t>(*ranks);
  }
  return {};
}

void keep_contenders(Stream& stream, const logical::Window& window, uint32_t ranks) {
  stream.pipeline.stages.push_back({plans::Contenders{stream.locate(window.partition),
                                                      stream.locate(window.order).front(), ranks}});
}

}  // namespace

Stream plan_window(const logical::Node& node, const Conditions& conditions, ColumnSet needed,
                   Planner& planner) {
  logical::Window window = std::get<logical::Window>(node.operation);
  std::erase_if(window.calls, [&](const auto& each) { return !needed.contains(each.column.id); });
  if (window.calls.empty()) return planner.plan(node.inputs[0], needed);
  for (const Expression& key : window.partition) add_columns_of(key, needed);
  for (const plans::SortKey& key : window.order) add_columns_of(key.value, needed);
  for (const auto& each : window.calls) add_columns_of(each.call.aggregate.argument, needed);

  Stream stream = planner.plan(node.inputs[0], needed);
  stream.keep_only(needed);
  const std::optional<uint32_t> ranks = contending_ranks(window, conditions);
  std::vector<Expression> placing = stream.placement.placing_values(window.partition);
  if (!stream.placement.keeps_together(window.partition)) {
    if (ranks && planner.settings().early_qualify) keep_contenders(stream, window, *ranks);
    placing = window.partition;
    stream = planner.steps().redistribute(std::move(stream), placing);
  }
  auto slicing = planner.slicer().arrange(stream, placing, stream.busiest_rows());
  if (ranks) keep_contenders(stream, window, *ranks);

  plans::Window stage{stream.locate(window.partition), stream.locate(window.order)};
  for (auto& [column, call] : window.calls) {
    call.aggregate.argument = stream.locate(std::move(call.aggregate.argument));
    stage.calls.push_back(std::move(call));
  }
  for (const auto& each : window.calls) stream.columns.push_back(each.column);
  stream.pipeline.stages.push_back({std::move(stage), std::move(slicing)});
  return stream;
}

}  // namespace ampsim::pe::optimizer
