#include "pe/binder/trees/reusable.hpp"

#include <algorithm>

namespace ampsim::pe::binder {
namespace {

void inline_below(Node& node, std::set<const Query*>& visited) {
  for (Node& input : node.inputs) inline_below(input, visited);
  auto* scan = std::get_if<logical::SharedScan>(&node.operation);
  if (scan == nullptr || !visited.insert(scan->query.get()).second) return;
  // Reusable made the query, and not as a constant.
  auto& query = const_cast<Query&>(*scan->query);
  inline_below(query.root, visited);
  if (scan->query.use_count() > 1) return;

  logical::Compute compute;
  for (size_t index = 0; index < scan->columns.size(); ++index) {
    compute.definitions.push_back({scan->columns[index], std::move(query.columns[index])});
  }
  node = logical::make_node(std::move(compute), std::move(query.root));
}

}  // namespace

Reusable::Reusable(Query query, ColumnMaker& ids) : ids_(&ids), query_(std::move(query)) {
  if (reads_previous_round(query_.root) || !outer_columns(query_.root).empty()) return;
  Substitution used;
  for (const Expression& value : query_.columns) collect_references(value, used);
  std::vector<logical::Column> columns = logical::output_columns(query_.root);
  std::erase_if(columns, [&](const logical::Column& column) { return !used.contains(column.id); });
  // The scan takes over the ids, so the tree needs new ones.
  auto shared =
      std::make_shared<Query>(renumbered(Query{std::move(query_.root), references(columns)}, ids));
  query_.root = {logical::SharedScan{std::move(shared), std::move(columns)}};
}

Query Reusable::read() const {
  return renumbered(query_, *ids_);
}

bool reads_previous_round(const Node& root) {
  if (const auto* all = std::get_if<logical::UnionAll>(&root.operation); all && all->recursive) {
    return reads_previous_round(root.inputs[0]);
  }
  return std::holds_alternative<logical::PreviousRound>(root.operation) ||
         std::any_of(root.inputs.begin(), root.inputs.end(), reads_previous_round);
}

void inline_single_readers(Node& root) {
  std::set<const Query*> visited;
  inline_below(root, visited);
}

}  // namespace ampsim::pe::binder
