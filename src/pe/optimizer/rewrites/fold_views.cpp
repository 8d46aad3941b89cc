#include "pe/optimizer/rewrites/fold_views.hpp"

#include <algorithm>
#include <unordered_map>

#include "expr/analysis.hpp"
#include "pe/optimizer/rewrites/substitute.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::Compute;
using logical::Join;
using logical::JoinKind;
using logical::Node;

bool is_over_join(const Node& node) {
  if (std::holds_alternative<Join>(node.operation)) return true;
  const bool transparent = std::holds_alternative<Compute>(node.operation) ||
                           std::holds_alternative<logical::Filter>(node.operation);
  return transparent && is_over_join(node.inputs[0]);
}

// How many of the node's inputs, from the first, pass their rows up unchanged.
size_t unchanged_inputs(const Node& node) {
  if (const auto* join = std::get_if<Join>(&node.operation)) {
    if (join->kind == JoinKind::Full) return 0;
    return join->kind == JoinKind::Inner ? 2 : 1;
  }
  return std::holds_alternative<logical::Filter>(node.operation) ? 1 : 0;
}

void raise_computed_columns(Node& node) {
  for (size_t side = 0; side < unchanged_inputs(node); ++side) {
    const auto* compute = std::get_if<Compute>(&node.inputs[side].operation);
    if (compute == nullptr || is_volatile(compute->definitions)) continue;
    if (!is_over_join(node.inputs[side])) continue;
    const std::vector<Expression*> expressions = logical::expressions_of(node);
    const auto fits = [&](Expression* each) { return can_substitute(*each, compute->definitions); };
    if (!std::ranges::all_of(expressions, fits)) continue;
    for (Expression* expression : expressions) {
      *expression = substitute(std::move(*expression), compute->definitions);
    }
    Node raised = std::move(node.inputs[side]);
    node.inputs[side] = std::move(raised.inputs[0]);
    raise_computed_columns(node);
    raised.inputs[0] = std::move(node);
    node = std::move(raised);
    return;
  }
}

class ViewFolder {
 public:
  void fold(Node& node) {
    for (Node& input : node.inputs) fold(input);
    resolve(logical::expressions_of(node));
    if (auto* compute = std::get_if<Compute>(&node.operation)) {
      take_renamings(*compute);
      if (compute->definitions.empty()) node = Node(std::move(node.inputs[0]));
    } else {
      raise_computed_columns(node);
    }
  }

  void resolve(const std::vector<Expression*>& expressions) const {
    if (renamed_.empty()) return;
    for (Expression* expression : expressions) {
      *expression = expr::replace_columns(std::move(*expression), [&](const Expression& column) {
        const auto found = renamed_.find(column.column);
        return found == renamed_.end() ? column : found->second;
      });
    }
  }

 private:
  void take_renamings(Compute& compute) {
    std::erase_if(compute.definitions, [&](const logical::Definition& definition) {
      const auto& [column, value] = definition;
      return value.is_column() && value.type == column.type &&
             renamed_.emplace(column.id, value).second;
    });
  }

  std::unordered_map<ColumnId, Expression> renamed_;
};

}  // namespace

void fold_views(Node& root, const std::vector<Expression*>& outputs) {
  ViewFolder folder;
  folder.fold(root);
  folder.resolve(outputs);
}

}  // namespace ampsim::pe::optimizer
