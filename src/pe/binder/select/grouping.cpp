#include "pe/binder/select/grouping.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "pe/binder/environment.hpp"
#include "pe/binder/select/aggregation.hpp"

namespace ampsim::pe::binder {

Expression Grouping::make_stand_in(const Type& type, std::string name) {
  const logical::Column column = ids_.make(type, std::move(name));
  stand_ins_.insert(column.id);
  return column.reference();
}

Expression Grouping::add(const plans::AggregateCall& call,
                         const std::optional<Expression>& distinct) {
  for (const Call& known : calls_) {
    if (known.call == call && known.distinct == distinct) return known.stand_in;
  }
  check_select_limit(calls_.size() + 1, kMaxCalls, "aggregates");
  calls_.push_back({call, distinct, make_stand_in(call.result_type(), name_of(call))});
  return calls_.back().stand_in;
}

Expression Grouping::add_indicator(Expression key) {
  Expression stand_in = make_stand_in(kInteger, "GROUPING");
  indicators_.emplace(stand_in.column, std::move(key));
  return stand_in;
}

Expression Grouping::add_window(std::vector<plans::SortKey> order, plans::WindowCall call) {
  for (const GroupWindow& known : windows_) {
    if (known.order == order && known.call == call) return known.stand_in;
  }
  Expression stand_in = ids_.make(call.result_type(), "position").reference();
  windows_.push_back({std::move(order), std::move(call), stand_in});
  return stand_in;
}

void Grouping::set_keys(const Expressions& keys, const std::vector<std::vector<size_t>>& sets) {
  has_keys_ = true;
  sets_.clear();
  for (const std::vector<size_t>& set : sets) {
    std::vector<size_t>& positions = sets_.emplace_back();
    for (const size_t key : set) positions.push_back(position_in(keys_, keys[key]));
  }
}

Substitution Grouping::apply_windows(Node& rows, const Expressions& keys,
                                     PendingSubqueries& subqueries) {
  if (!windows_.empty() && sets_.size() > 1) {
    fail(ErrorCode::NotSupported,
         "MEDIAN or a percentile with ROLLUP, CUBE or GROUPING SETS is not supported. Write a "
         "UNION ALL branch for each set.");
  }
  Substitution columns;
  for (GroupWindow window : windows_) {
    for (plans::SortKey& key : window.order) subqueries.resolve(rows, key.value);
    subqueries.resolve(rows, window.call.aggregate.argument);
    auto* last = columns.empty() ? nullptr : std::get_if<logical::Window>(&rows.operation);
    if (last != nullptr && last->order == window.order) {
      last->calls.push_back({ids_.make(window.call.result_type(), "position"), window.call});
      columns.emplace(window.stand_in.column, last->calls.back().column.reference());
    } else {
      columns.emplace(window.stand_in.column,
                      binder::add_window(rows, keys, window.order, window.call, ids_));
    }
  }
  return columns;
}

Expression Grouping::indicator(const Expression& key, const Expression& set_number) const {
  const size_t position = std::find(keys_.begin(), keys_.end(), key) - keys_.begin();
  if (position == keys_.size()) {
    fail(ErrorCode::NotGrouped, "GROUPING takes a GROUP BY key, and {} is not one.",
         expr::to_sql(key));
  }
  Expressions omitted;
  for (size_t set = 0; set < sets_.size(); ++set) {
    if (std::find(sets_[set].begin(), sets_[set].end(), position) != sets_[set].end()) continue;
    omitted.push_back(call("=", set_number, expr::make_integer(static_cast<int64_t>(set))));
  }
  return cast_to(
      call("case", expr::make_or(std::move(omitted)), expr::make_integer(1), expr::make_integer(0)),
      kInteger);
}

void Grouping::apply(Node& rows, PendingSubqueries& subqueries) {
  Expressions columns = keys_;
  std::vector<AggregateOfColumns> aggregates;
  for (const Call& each : calls_) {
    AggregateOfColumns aggregate{.function = each.call.function, .name = each.stand_in.name};
    if (each.call.function != plans::AggregateFunction::CountRows) {
      aggregate.argument = position_in(columns, each.call.argument);
    }
    if (each.distinct) aggregate.distinct = position_in(columns, *each.distinct);
    aggregates.push_back(std::move(aggregate));
  }
  for (Expression& value : columns) subqueries.resolve(rows, value);
  const auto key_count = static_cast<ptrdiff_t>(keys_.size());
  const Substitution windows =
      apply_windows(rows, {columns.begin(), columns.begin() + key_count}, subqueries);
  for (Expression& value : columns) substitute(value, windows);

  ungrouped_ = ids_of(rows);
  Query grouped = aggregate_by_sets({std::move(rows), std::move(columns)}, keys_.size(), sets_,
                                    aggregates, ids_);
  rows = std::move(grouped.root);
  grouped_keys_.assign(grouped.columns.begin(), grouped.columns.begin() + key_count);
  for (size_t index = 0; index < calls_.size(); ++index) {
    results_.emplace(calls_[index].stand_in.column, grouped.columns[keys_.size() + index]);
  }
  for (const auto& [id, key] : indicators_) {
    results_.emplace(id, indicator(key, grouped.columns.empty() ? key : grouped.columns.back()));
  }
  subqueries.restart([this](Expression& value) { regroup(value); });
}

void Grouping::regroup(Expression& value) const {
  if (const Expression* column = replace_keys(value, keys_, grouped_keys_, ungrouped_)) {
    fail(ErrorCode::NotGrouped,
         "Selected non-aggregate values must be part of the associated group: {} is neither in "
         "GROUP BY nor inside an aggregate.",
         column->name);
  }
  substitute(value, results_);
}

const Expression* replace_keys(Expression& value, const Expressions& keys,
                               const Expressions& results, const ColumnSet& lost) {
  if (value.is_constant()) return nullptr;
  const size_t key = std::find(keys.begin(), keys.end(), value) - keys.begin();
  if (key < results.size()) {
    value = results[key];
    return nullptr;
  }
  if (value.is_column()) return lost.contains(value.column) ? &value : nullptr;
  for (Expression& argument : value.arguments) {
    if (const Expression* column = replace_keys(argument, keys, results, lost)) return column;
  }
  return nullptr;
}

}  // namespace ampsim::pe::binder
