#include "pe/optimizer/rewrites/push_down_conditions.hpp"

#include <algorithm>
#include <utility>

#include "core/overloaded.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/rewrites/substitute.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::Join;
using logical::JoinKind;
using logical::Node;

void append(Conditions& conditions, Conditions more) {
  std::ranges::move(more, std::back_inserter(conditions));
}

template <class Test>
Conditions take_if(Conditions& conditions, Test test) {
  Conditions taken;
  Conditions left;
  for (Expression& condition : conditions) {
    (!expr::is_volatile(condition) && test(condition) ? taken : left)
        .push_back(std::move(condition));
  }
  conditions = std::move(left);
  return taken;
}

using Definitions = std::vector<logical::Definition>;

// Some of the columns may be ones whose `definitions` are then put in their place.
Conditions take_on(const ColumnSet& columns, Conditions& conditions,
                   const Definitions& definitions = {}) {
  return take_if(conditions, [&](const Expression& each) {
    return uses_only(each, columns) && can_substitute(each, definitions);
  });
}

// Those that keep or drop all the rows of a group alike.
Conditions take_on_groups(const ColumnSet& keys, Conditions& conditions,
                          const Definitions& definitions = {}) {
  return take_if(conditions, [&](const Expression& each) {
    return uses_only(each, keys) && treats_equal_values_alike(each) &&
           can_substitute(each, definitions);
  });
}

void add_filter(Node& node, Conditions conditions) {
  if (conditions.empty()) return;
  node =
      logical::make_node(logical::Filter{expr::make_and(std::move(conditions))}, std::move(node));
}

// Leaves only the volatile part in `condition`. What is taken goes first, since an inner condition
// may be what keeps an outer one from failing.
void take_movable(Expression& condition, Conditions& conditions) {
  Conditions own = split_condition(std::move(condition));
  Conditions movable = take_if(own, [](const Expression&) { return true; });
  append(movable, std::move(conditions));
  conditions = std::move(movable);
  condition = expr::make_and(std::move(own));
}

bool rejects_nulls_of(const Node& input, const Conditions& conditions) {
  const ColumnSet columns = column_set_of(input);
  return std::ranges::any_of(conditions, [&](const Expression& condition) {
    return expr::rejects_null(condition, [&](ColumnId id) { return columns.contains(id); });
  });
}

void simplify_outer_join(Node& node, Join& join, const Conditions& above) {
  if (join.kind == JoinKind::Full) {
    if (rejects_nulls_of(node.inputs[1], above)) std::swap(node.inputs[0], node.inputs[1]);
    if (rejects_nulls_of(node.inputs[0], above)) join.kind = JoinKind::Left;
  }
  if (join.kind == JoinKind::Left && rejects_nulls_of(node.inputs[1], above)) {
    join.kind = JoinKind::Inner;
  }
}

// Takes out of a tree of joins every condition that holds for all its result rows.
void collect(Node& node, Conditions& conditions) {
  if (auto* filter = std::get_if<logical::Filter>(&node.operation)) {
    take_movable(filter->condition, conditions);
    if (!expr::conjuncts(filter->condition).empty()) return;
    node = Node(std::move(node.inputs[0]));
    return collect(node, conditions);
  }
  auto* join = std::get_if<Join>(&node.operation);
  if (join == nullptr) return;
  simplify_outer_join(node, *join, conditions);
  if (join->kind == JoinKind::Inner) {
    take_movable(join->condition, conditions);
    collect(node.inputs[1], conditions);
  }
  if (join->kind != JoinKind::Full) collect(node.inputs[0], conditions);
}

class Pusher {
 public:
  explicit Pusher(Closure closure) : closure_(closure) {}

  void push_down(Node& node, Conditions conditions);

 private:
  void place(Node& node, Conditions conditions);
  void place_in_inner_join(Node& node, Join& join, Conditions& conditions);
  void place_in_one_sided_join(Node& node, Join& join, Conditions& conditions);
  void place_in_union(Node& node, const logical::UnionAll& all, Conditions& conditions);

  Closure closure_;
};

void Pusher::place_in_inner_join(Node& node, Join& join, Conditions& conditions) {
  const std::array sides{column_set_of(node.inputs[0]), column_set_of(node.inputs[1])};
  std::array own{take_on(sides[0], conditions), take_on(sides[1], conditions)};
  for (size_t side = 0; side < sides.size(); ++side) {
    for (const Expression& condition : conditions) {
      if (auto implied = implied_condition(condition, sides[side])) {
        append(own[side], split_condition(std::move(*implied)));
      }
    }
    place(node.inputs[side], std::move(own[side]));
  }
  conditions.push_back(std::move(join.condition));
  join.condition = expr::make_and(std::exchange(conditions, {}));
}

// For the joins that treat each row of their first input by its matches in the second.
void Pusher::place_in_one_sided_join(Node& node, Join& join, Conditions& conditions) {
  const ColumnSet left_columns = column_set_of(node.inputs[0]);
  const ColumnSet right_columns = column_set_of(node.inputs[1]);
  Conditions left = take_on(left_columns, conditions);
  Conditions matching = split_condition(std::move(join.condition));

  Conditions known = left;
  append(known, matching);
  Conditions derived = transitive_conditions(known, closure_);
  Conditions right = take_on(right_columns, matching);
  append(right, take_on(right_columns, derived));
  if (join.kind == JoinKind::Semi) append(left, take_on(left_columns, matching));

  join.condition = expr::make_and(std::move(matching));
  place(node.inputs[0], std::move(left));
  push_down(node.inputs[1], std::move(right));
}

Conditions substituted(Conditions conditions, const std::vector<logical::Definition>& definitions) {
  for (Expression& condition : conditions)
    condition = substitute(std::move(condition), definitions);
  return conditions;
}

// Adds the defined columns that a condition can use in the form of their values.
ColumnSet with_defined(const std::vector<logical::Definition>& definitions, ColumnSet columns) {
  for (const auto& [column, value] : definitions) {
    if (!expr::is_volatile(value)) columns.insert(column.id);
  }
  return columns;
}

void Pusher::place_in_union(Node& node, const logical::UnionAll& all, Conditions& conditions) {
  std::vector<std::vector<logical::Definition>> branches(node.inputs.size());
  for (size_t branch = 0; branch < branches.size(); ++branch) {
    for (size_t index = 0; index < all.columns.size(); ++index) {
      branches[branch].push_back({all.columns[index], all.values[branch][index]});
    }
  }
  const auto takes_all = [&](const Definitions& branch) {
    const auto fits = [&](const Expression& each) { return can_substitute(each, branch); };
    return !is_volatile(branch) && std::ranges::all_of(conditions, fits);
  };
  const bool passes = !all.recursive && std::ranges::all_of(branches, takes_all);
  const Conditions passed = passes ? std::exchange(conditions, {}) : Conditions();
  for (size_t branch = 0; branch < branches.size(); ++branch) {
    push_down(node.inputs[branch], substituted(passed, branches[branch]));
  }
}

// Hands each condition to the input that can test it; the rest become a filter on this node.
void Pusher::place(Node& node, Conditions conditions) {
  const auto push_nothing = [&] {
    for (Node& input : node.inputs) push_down(input, {});
  };
  std::visit(Overloaded{[&](Join& join) {
                          if (join.kind == JoinKind::Full) return push_nothing();
                          if (join.kind == JoinKind::Inner)
                            return place_in_inner_join(node, join, conditions);
                          place_in_one_sided_join(node, join, conditions);
                        },
                        [&](logical::Compute& compute) {
                          Node& input = node.inputs[0];
                          const ColumnSet columns =
                              with_defined(compute.definitions, column_set_of(input));
                          Conditions taken = take_on(columns, conditions, compute.definitions);
                          push_down(input, substituted(std::move(taken), compute.definitions));
                        },
                        [&](logical::Aggregate& aggregate) {
                          // Without keys there is a result row even if no input row is left.
                          if (aggregate.keys.empty()) return push_nothing();
                          const ColumnSet keys = with_defined(aggregate.keys, {});
                          Conditions taken = take_on_groups(keys, conditions, aggregate.keys);
                          push_down(node.inputs[0], substituted(std::move(taken), aggregate.keys));
                        },
                        [&](logical::Window& window) {
                          ColumnSet keys;
                          for (const Expression& key : window.partition) {
                            if (key.is_column()) keys.insert(key.column);
                          }
                          push_down(node.inputs[0], take_on_groups(keys, conditions));
                        },
                        [&](logical::UnionAll& all) { place_in_union(node, all, conditions); },
                        [&](auto&) { push_nothing(); }},
             node.operation);
  add_filter(node, std::move(conditions));
}

void Pusher::push_down(Node& node, Conditions conditions) {
  collect(node, conditions);
  append(conditions, transitive_conditions(conditions, closure_));
  place(node, std::move(conditions));
}

}  // namespace

void push_down_conditions(Node& root, Closure closure) {
  Pusher(closure).push_down(root, {});
}

}  // namespace ampsim::pe::optimizer
