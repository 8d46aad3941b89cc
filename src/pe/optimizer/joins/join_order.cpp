#include "pe/optimizer/joins/join_order.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/cancellation.hpp"
#include "core/error.hpp"
#include "pe/optimizer/joins/join_geography.hpp"
#include "pe/optimizer/joins/join_method.hpp"

namespace ampsim::pe::optimizer {
namespace {

// The exhaustive search looks at 3^n splits.
constexpr size_t kMostForExhaustiveSearch = 8;
// A dearer tree may leave its rows where a later join wants them.
constexpr size_t kPlacementsKept = 3;
constexpr size_t kOtherFirstJoins = 3;

// The best trees of one set of relations, each with another placement, the cheapest first.
using Trees = std::vector<JoinTreePointer>;

void offer(JoinTree tree, Trees& trees) {
  if (trees.size() == kPlacementsKept && tree.cost >= trees.back()->cost) return;
  const auto rival = std::ranges::find_if(trees, [&](const JoinTreePointer& kept) {
    return kept->placement.keys == tree.placement.keys &&
           kept->placement.only_amp == tree.placement.only_amp;
  });
  if (rival != trees.end()) {
    if ((*rival)->cost <= tree.cost) return;
    trees.erase(rival);
  }
  const auto dearer = std::ranges::upper_bound(trees, tree.cost, {}, &JoinTree::cost);
  trees.insert(dearer, std::make_shared<const JoinTree>(std::move(tree)));
  if (trees.size() > kPlacementsKept) trees.pop_back();
}

class JoinSearch {
 public:
  explicit JoinSearch(const JoinContext& context) : context_(context), graph_(context.graph) {
    for (size_t index = 0; index < graph_.size(); ++index) {
      const Relation& relation = graph_.relation(index);
      offer({.relations = only(index),
             .size = relation.stream.size,
             .row_bytes = graph_.row_bytes(only(index)),
             .placement = graph_.with_equal_columns(relation.stream.placement),
             .cost = relation.table ? relation.table->scan_cost : 0,
             .table = relation.table ? &*relation.table : nullptr},
            best_[only(index)]);
    }
  }

  // Finds nothing if the relations cannot be joined without a cross product.
  JoinTreePointer exhaustive() {
    const RelationSet all = only(graph_.size()) - 1;
    for (RelationSet set = 1; set <= all; ++set) {
      for (RelationSet left = (set - 1) & set; left != 0; left = (left - 1) & set) {
        const RelationSet right = set ^ left;
        if (best_.contains(left) && best_.contains(right) && is_candidate(left, right) &&
            graph_.links(left, right)) {
          join(left, right);
        }
      }
    }
    return best_.contains(all) ? best_[all].front() : nullptr;
  }

  // The linked pairs of single relations, the dearest first.
  std::vector<RelationSet> dearest_pairs(size_t count) {
    std::vector<Pair> pairs = joinable_pairs(single_relations(), true);
    std::ranges::stable_sort(pairs, std::greater(), &Pair::added_cost);
    std::vector<RelationSet> dearest;
    for (size_t index = 0; index < std::min(count, pairs.size()); ++index) {
      dearest.push_back(pairs[index].relations);
    }
    return dearest;
  }

  // Always joins the cheapest pair next, after `first` if one is given.
  JoinTreePointer greedy(RelationSet first = 0) {
    std::vector<RelationSet> parts = single_relations();
    while (parts.size() > 1) {
      std::vector<Pair> pairs = joinable_pairs(parts, true);
      if (pairs.empty()) pairs = joinable_pairs(parts, false);
      ensure(!pairs.empty(), "some two inputs can be joined");
      RelationSet joined = std::exchange(first, 0);
      if (joined == 0) joined = std::ranges::min(pairs, {}, &Pair::added_cost).relations;
      std::erase_if(parts, [&](RelationSet part) { return is_subset(part, joined); });
      parts.push_back(joined);
    }
    return best_[parts.front()].front();
  }

 private:
  struct Pair {
    RelationSet relations = 0;
    double added_cost = 0;
  };

  std::vector<RelationSet> single_relations() const {
    std::vector<RelationSet> parts;
    for (size_t index = 0; index < graph_.size(); ++index) parts.push_back(only(index));
    return parts;
  }

  // An inner join's choices are the same both ways round, so one of the two is enough.
  bool is_candidate(RelationSet left, RelationSet right) const {
    return graph_.allows(left, right) && (left < right || !graph_.allows(right, left));
  }

  void join(RelationSet left, RelationSet right) {
    check_cancelled();
    const JoinEdge edge = graph_.edge(left, right);
    Trees& trees = best_[left | right];
    const JoinTree& some_left = *best_[left].front();
    const JoinTree& some_right = *best_[right].front();
    // All trees of a set share one estimate, or the search would favour its own errors.
    JoinTree join{
        .relations = left | right,
        .size = trees.empty() ? edge.result_size(some_left.size, some_right.size) : trees[0]->size,
        .row_bytes = trees.empty() ? graph_.row_bytes(left | right) : trees[0]->row_bytes,
        .has_outer_join = some_left.has_outer_join || some_right.has_outer_join ||
                          edge.kind == logical::JoinKind::Left};
    for (const JoinTreePointer& first : best_[left]) {
      for (const JoinTreePointer& second : best_[right]) {
        join.inputs = {JoinInput{first}, JoinInput{second}};
        for (JoinTree& tree : join_geographies(join, edge, context_)) {
          choose_join_method(tree, edge, context_);
          offer(std::move(tree), trees);
        }
      }
    }
  }

  std::vector<Pair> joinable_pairs(const std::vector<RelationSet>& parts, bool must_be_linked) {
    const auto cost_of = [&](RelationSet set) { return best_[set].front()->cost; };
    std::vector<Pair> pairs;
    for (const RelationSet left : parts) {
      for (const RelationSet right : parts) {
        if (left == right || !is_candidate(left, right)) continue;
        if (must_be_linked && !graph_.links(left, right)) continue;
        if (!best_.contains(left | right)) join(left, right);
        pairs.push_back({left | right, cost_of(left | right) - cost_of(left) - cost_of(right)});
      }
    }
    return pairs;
  }

  const JoinContext& context_;
  const JoinGraph& graph_;
  std::map<RelationSet, Trees> best_;
};

}  // namespace

JoinTreePointer order_joins(const JoinContext& context) {
  JoinSearch search(context);
  JoinTreePointer tree =
      context.graph.size() <= kMostForExhaustiveSearch ? search.exhaustive() : nullptr;
  if (tree) return tree;
  tree = search.greedy();
  if (!tree->has_outer_join) return tree;
  // Only the first outer join is planned on base statistics, and a large one gains most from that.
  for (const RelationSet first : search.dearest_pairs(kOtherFirstJoins)) {
    JoinTreePointer rival = JoinSearch(context).greedy(first);
    if (rival->cost < tree->cost) tree = std::move(rival);
  }
  return tree;
}

}  // namespace ampsim::pe::optimizer
