#pragma once

#include "pe/binder/subqueries/pending_subqueries.hpp"

namespace ampsim::pe::binder {

// The aggregates and keys of one SELECT. Binding gives each aggregate a stand-in column.
class Grouping {
 public:
  explicit Grouping(ColumnMaker& ids) : ids_(ids) {}

  // `distinct` is the value of which the aggregate must see no repeat.
  Expression add(const plans::AggregateCall& call, const std::optional<Expression>& distinct);
  // GROUPING(key): 1 in the rows of the sets that leave the key out.
  Expression add_indicator(Expression key);
  // A window over each group, computed before the aggregates, for them to use.
  Expression add_window(std::vector<plans::SortKey> order, plans::WindowCall call);
  void set_keys(const Expressions& keys, const std::vector<std::vector<size_t>>& sets);

  bool is_needed() const { return !stand_ins_.empty() || has_keys_; }
  const ColumnSet& stand_ins() const { return stand_ins_; }

  // Groups `rows`. From then on expressions must pass through regroup().
  void apply(Node& rows, PendingSubqueries& subqueries);
  // Fails if the value needs a column that is neither grouped nor aggregated.
  void regroup(Expression& value) const;

 private:
  struct Call {
    plans::AggregateCall call;
    std::optional<Expression> distinct;
    Expression stand_in;
  };
  struct GroupWindow {
    std::vector<plans::SortKey> order;
    plans::WindowCall call;
    Expression stand_in;
  };

  Expression make_stand_in(const Type& type, std::string name);
  Substitution apply_windows(Node& rows, const Expressions& keys, PendingSubqueries& subqueries);
  Expression indicator(const Expression& key, const Expression& set_number) const;

  ColumnMaker& ids_;
  bool has_keys_ = false;
  Expressions keys_;
  std::vector<std::vector<size_t>> sets_{{}};
  std::vector<Call> calls_;
  std::vector<GroupWindow> windows_;
  Substitution indicators_;  // The key of each.
  ColumnSet stand_ins_;

  ColumnSet ungrouped_;
  Expressions grouped_keys_;
  Substitution results_;
};

// Puts results[i] in place of each occurrence of keys[i], and returns the first column of `lost`
// that is left over, or null.
const Expression* replace_keys(Expression& value, const Expressions& keys,
                               const Expressions& results, const ColumnSet& lost);

}  // namespace ampsim::pe::binder
