// Moves a subquery's correlated conditions out, to become the condition of a join.
//
//   SELECT SUM(amount) FROM sale WHERE sale.shop = shop.id
//
//   Aggregate SUM(amount)            Aggregate SUM(amount) by sale.shop
//     Filter sale.shop = shop.id  ->   Scan sale
//       Scan sale                    joined on sale.shop = shop.id
//
// Only an equality passes an aggregate, and nothing passes a window, a TOP, a union or the inner
// side of an outer join.
#include "expr/analysis.hpp"
#include "pe/binder/subqueries/decorrelation.hpp"

namespace ampsim::pe::binder {
namespace {

class PullUp {
 public:
  PullUp(const ColumnSet& outer, ColumnMaker& ids) : outer_(outer), ids_(ids) {}

  // Whatever cannot move stays in the tree.
  Expressions pull(Node& node, bool is_root) {
    Expressions pulled;
    if (auto* filter = std::get_if<logical::Filter>(&node.operation)) {
      pulled = pull(node.inputs[0], false);
      take_correlated(filter->condition, pulled);
    } else if (std::holds_alternative<logical::Compute>(node.operation)) {
      pulled = pull(node.inputs[0], false);
    } else if (auto* join = std::get_if<logical::Join>(&node.operation)) {
      if (join->kind != logical::JoinKind::Full) pulled = pull(node.inputs[0], false);
      if (join->kind == logical::JoinKind::Inner) {
        for (Expression& each : pull(node.inputs[1], false)) pulled.push_back(std::move(each));
        take_correlated(join->condition, pulled);
      }
    } else if (auto* aggregate = std::get_if<logical::Aggregate>(&node.operation)) {
      if (is_root || !aggregate->keys.empty()) pulled = pull_through(*aggregate, node.inputs[0]);
    }
    return pulled;
  }

 private:
  void take_correlated(Expression& condition, Expressions& pulled) const {
    Expressions kept;
    for (Expression& conjunct : expr::conjuncts(std::move(condition))) {
      (uses_any(conjunct, outer_) ? pulled : kept).push_back(std::move(conjunct));
    }
    condition = expr::make_and(std::move(kept));
  }

  // The side of an equality that can be a grouping key, if the other is of outer columns.
  Expression* inner_side(Expression& condition, const ColumnSet& inner) const {
    if (!condition.is_call("=") && !condition.is_call("is_not_distinct")) return nullptr;
    for (const size_t side : {0, 1}) {
      Expression& key = condition.arguments[side];
      const Expression& other = condition.arguments[1 - side];
      // Case-blind groups would merge rows that a case-specific comparison tells apart.
      const bool groups_alike = key.type.case_specific || !other.type.case_specific;
      if (groups_alike && !uses_any(key, outer_) && !uses_any(other, inner)) return &key;
    }
    return nullptr;
  }

  Expressions pull_through(logical::Aggregate& aggregate, Node& input) {
    Expressions pulled;
    Expressions conditions = pull(input, false);
    const ColumnSet inner = ids_of(input);
    for (Expression& condition : conditions) {
      if (uses_any(condition, inner)) {
        Expression* key = inner_side(condition, inner);
        if (key == nullptr) {
          add_filter(input, std::move(condition));
          continue;
        }
        *key = aggregate.keys.emplace_back(define(std::move(*key), ids_)).column.reference();
      }
      pulled.push_back(std::move(condition));
    }
    return pulled;
  }

  const ColumnSet& outer_;
  ColumnMaker& ids_;
};

}  // namespace

std::optional<Expressions> pull_up_correlation(Node& subquery, const ColumnSet& outer,
                                               ColumnMaker& ids) {
  Node attempt = subquery;
  Expressions conditions = PullUp(outer, ids).pull(attempt, true);
  if (uses_any(attempt, outer)) return std::nullopt;
  subquery = std::move(attempt);
  return conditions;
}

}  // namespace ampsim::pe::binder
