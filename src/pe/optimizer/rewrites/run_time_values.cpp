#include "pe/optimizer/rewrites/run_time_values.hpp"

#include "core/batch.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::JoinKind;
using logical::Node;

bool gives_one_row(const Node& node) {
  if (std::holds_alternative<logical::Compute>(node.operation))
    return gives_one_row(node.inputs[0]);
  const auto* aggregate = std::get_if<logical::Aggregate>(&node.operation);
  return aggregate != nullptr && aggregate->keys.empty();
}

// The input whose one row each row of the other input is simply paired with.
std::optional<size_t> one_row_input(const Node& node, const logical::Join& join) {
  const bool is_inner = join.kind == JoinKind::Inner;
  const bool always_matches = (join.kind == JoinKind::Left || join.kind == JoinKind::Single) &&
                              expr::conjuncts(join.condition).empty();
  if ((is_inner || always_matches) && gives_one_row(node.inputs[1])) return 1;
  if (is_inner && gives_one_row(node.inputs[0])) return 0;
  return std::nullopt;
}

}  // namespace

void use_run_time_values(Node& root, Planner& planner) {
  const auto* all = std::get_if<logical::UnionAll>(&root.operation);
  if (all != nullptr && all->recursive) return;  // Its values change from round to round.
  const auto* join = std::get_if<logical::Join>(&root.operation);
  if (const auto side = join == nullptr ? std::nullopt : one_row_input(root, *join)) {
    const std::vector<logical::Column> columns = logical::output_columns(root.inputs[*side]);
    std::vector<Expression> outputs;
    for (const logical::Column& column : columns) outputs.push_back(column.reference());
    const Batch row = planner.fetch(planner.plan_query(std::move(root.inputs[*side]), outputs));

    logical::Compute constants;
    for (size_t index = 0; index < columns.size(); ++index) {
      constants.definitions.push_back(
          {columns[index], expr::make_constant(row.column(index).value(0), columns[index].type)});
    }
    Node rows = logical::make_node(std::move(constants), std::move(root.inputs[1 - *side]));
    root = logical::make_node(logical::Filter{join->condition}, std::move(rows));
  }
  for (Node& input : root.inputs) use_run_time_values(input, planner);
}

}  // namespace ampsim::pe::optimizer
