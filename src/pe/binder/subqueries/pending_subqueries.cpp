#include "pe/binder/subqueries/pending_subqueries.hpp"

#include "expr/analysis.hpp"
#include "pe/binder/environment.hpp"

namespace ampsim::pe::binder {
namespace {

// Each is a join or more, and the optimizer recurses over them.
constexpr size_t kMaxSubqueries = 256;

std::vector<Expression*> expressions_in(Subquery& subquery) {
  std::vector<Expression*> found = all_expressions(subquery.query.root);
  for (Expressions* list : {&subquery.query.columns, &subquery.operands, &subquery.escape}) {
    for (Expression& value : *list) found.push_back(&value);
  }
  return found;
}

}  // namespace

Expression PendingSubqueries::add(Subquery subquery, const std::string& text) {
  for (auto& [id, entry] : entries_) {
    const Subquery& known = entry.subquery;
    if (entry.text == text && known.kind == subquery.kind && known.operands == subquery.operands &&
        known.comparison == subquery.comparison && known.escape == subquery.escape &&
        outer_columns(entry.subquery.query.root) == outer_columns(subquery.query.root)) {
      return entry.stand_in;
    }
  }
  check_select_limit(entries_.size() + 1, kMaxSubqueries, "subqueries");
  const bool is_scalar = subquery.kind == Subquery::Kind::Scalar;
  Expression stand_in =
      ids_.make(is_scalar ? subquery.query.columns[0].type : kBoolean, "(subquery)").reference();
  entries_.emplace(stand_in.column, Entry{std::move(subquery), text, stand_in});
  return stand_in;
}

Subquery PendingSubqueries::prepared(Node& rows, logical::ColumnId stand_in) {
  Subquery subquery = entries_.at(stand_in).subquery;
  for (Expression* expression : expressions_in(subquery)) {
    if (regroup_) regroup_(*expression);
    resolve(rows, *expression);
  }
  return subquery;
}

void PendingSubqueries::resolve(Node& rows, Expression& value) {
  if (entries_.empty()) return;
  for (const uint32_t column : expr::columns_of(value)) {
    if (!entries_.contains(column) || joined_.contains(column)) continue;
    Subquery subquery = prepared(rows, column);
    Expression result = join_subquery(rows, std::move(subquery), ids_);
    joined_.emplace(column, cast_to(std::move(result), entries_.at(column).stand_in.type));
  }
  substitute(value, joined_);
}

void PendingSubqueries::filter(Node& rows, Expression condition) {
  ColumnSet stand_ins;
  for (const auto& [id, entry] : entries_) stand_ins.insert(id);
  Expressions plain;
  Expressions with_subqueries;
  for (Expression& conjunct : expr::conjuncts(std::move(condition))) {
    (uses_any(conjunct, stand_ins) ? with_subqueries : plain).push_back(std::move(conjunct));
  }
  add_filter(rows, expr::make_and(std::move(plain)));

  for (Expression& conjunct : with_subqueries) {
    const Expression* tested = &conjunct;
    bool wanted = true;
    for (; tested->is_call("not"); wanted = !wanted) tested = tested->arguments.data();
    if (tested->is_column()) {
      Subquery subquery = prepared(rows, tested->column);
      filter_by_subquery(rows, std::move(subquery), wanted, ids_);
    } else {
      resolve(rows, conjunct);
      add_filter(rows, std::move(conjunct));
    }
  }
}

ColumnSet PendingSubqueries::columns_needed(const Expression& value) {
  ColumnSet needed;
  for (const uint32_t column : expr::columns_of(value)) {
    needed.insert(column);
    const auto entry = entries_.find(column);
    if (entry == entries_.end()) continue;
    for (const Expression* inner : expressions_in(entry->second.subquery)) {
      needed.merge(columns_needed(*inner));
    }
  }
  return needed;
}

void PendingSubqueries::restart(std::function<void(Expression&)> regroup) {
  joined_.clear();
  regroup_ = std::move(regroup);
}

}  // namespace ampsim::pe::binder
