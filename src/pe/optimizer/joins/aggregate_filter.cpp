#include "pe/optimizer/joins/aggregate_filter.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "pe/optimizer/joins/costs.hpp"
#include "pe/optimizer/joins/join_stage.hpp"
#include "pe/optimizer/rewrites/equal_columns.hpp"

namespace ampsim::pe::optimizer {

const logical::Aggregate* grouping_of(const logical::Node& node) {
  if (std::holds_alternative<logical::Filter>(node.operation) ||
      std::holds_alternative<logical::Compute>(node.operation)) {
    return grouping_of(node.inputs.front());
  }
  return std::get_if<logical::Aggregate>(&node.operation);
}

void offer_group_filters(const logical::Aggregate& aggregate, const Conditions& equalities,
                         std::span<const Stream* const> scans, Planner& planner) {
  for (const std::vector<Expression>& group : equal_columns(equalities)) {
    const auto is_member = [&](const logical::Column& column) {
      return std::ranges::find(group, column.id, &Expression::column) != group.end();
    };
    const auto key = std::ranges::find_if(aggregate.keys, is_member, &logical::Definition::column);
    if (key == aggregate.keys.end() || expr::is_volatile(key->value)) continue;
    std::optional<Stream> smallest;
    for (const Stream* scan : scans) {
      const auto member = std::ranges::find_if(scan->columns, is_member);
      if (member == scan->columns.end() || (smallest && smallest->size.rows <= scan->size.rows))
        continue;
      smallest = *scan;
      smallest->keep_only({member->id});
    }
    if (smallest) planner.group_filters().emplace(key->column.id, std::move(*smallest));
  }
}

void apply_group_filter(const logical::Definition& key, Stream& input, Planner& planner) {
  auto offered = planner.group_filters().extract(key.column.id);
  if (!offered) return;
  Stream& values = offered.mapped();
  const double kept = values.size.rows / planner.estimator().profile(key.value).distinct;
  const double rows = input.busiest_rows();
  const double price = cost::kStep + values.size.rows * cost::kBuildRow + rows * cost::kProbeRow;
  if (rows * (1 - kept) * cost::kBuildRow <= price) return;

  const Expression value = values.columns.front().reference();
  const JoinEdge edge{.kind = logical::JoinKind::Semi, .keys = {{{&key.value, &value}}}};
  input = add_join_stage({std::move(input), planner.steps().duplicate(std::move(values))}, edge,
                         {.method = plans::JoinMethod::Filter});
  input.size.rows = std::max(input.size.rows * kept, 1.0);
}

}  // namespace ampsim::pe::optimizer
