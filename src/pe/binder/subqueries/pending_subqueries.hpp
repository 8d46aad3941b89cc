#pragma once

#include <functional>

#include "pe/binder/subqueries/subquery.hpp"

namespace ampsim::pe::binder {

// The subqueries of one SELECT. Each has a stand-in column in the bound expressions, and is joined
// only when the plan reaches a clause that needs it.
class PendingSubqueries {
 public:
  explicit PendingSubqueries(ColumnMaker& ids) : ids_(ids) {}

  // Returns the stand-in. One that is written twice, as `text`, is joined once.
  Expression add(Subquery subquery, const std::string& text);

  // Joins to `rows` each subquery that `value` uses, and puts its result in the stand-in's place.
  void resolve(Node& rows, Expression& value);
  // Conditions without a subquery go first, so that fewer rows reach the joins.
  void filter(Node& rows, Expression condition);

  // The columns of the enclosing query that `value` needs, through its subqueries too.
  ColumnSet columns_needed(const Expression& value);

  // The rows have been grouped: what was joined is gone, and a subquery that is joined from now on
  // sees its outer columns through `regroup`.
  void restart(std::function<void(Expression&)> regroup);
  void clear() { entries_.clear(); }

 private:
  struct Entry {
    Subquery subquery;
    std::string text;
    Expression stand_in;
  };

  Subquery prepared(Node& rows, logical::ColumnId stand_in);

  ColumnMaker& ids_;
  std::map<logical::ColumnId, Entry> entries_;
  Substitution joined_;
  std::function<void(Expression&)> regroup_;
};

}  // namespace ampsim::pe::binder
