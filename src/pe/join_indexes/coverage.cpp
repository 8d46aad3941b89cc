#include "pe/join_indexes/coverage.hpp"

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "expr/evaluator.hpp"
#include "pe/optimizer/rewrites/equal_columns.hpp"

namespace ampsim::pe::join_indexes {
namespace {

using changes::same_value;
using expr::Expression;

bool is_text(const Expression& value) {
  return value.type.representation() == Representation::Text;
}

bool has_value(const Expressions& values, const Expression& wanted) {
  return std::any_of(values.begin(), values.end(),
                     [&](const Expression& value) { return same_value(value, wanted); });
}

bool are_equal(const Expression& left, const Expression& right,
               const std::vector<Expressions>& groups) {
  return std::any_of(groups.begin(), groups.end(), [&](const Expressions& group) {
    return has_value(group, left) && has_value(group, right);
  });
}

// Is it one of `known`, or an equality that follows from theirs?
bool is_stated(const Expression& condition, const Expressions& known,
               const std::vector<Expressions>& equal_columns) {
  return has_value(known, condition) ||
         (optimizer::equates_columns(condition) &&
          are_equal(condition.arguments[0], condition.arguments[1], equal_columns));
}

// -1 if it bounds a column from below, 1 if from above, and 0 if it is no such comparison.
int bounded_side(const Expression& condition) {
  if (condition.arguments.size() != 2 || !condition.arguments[1].is_constant()) return 0;
  if (condition.is_call(">") || condition.is_call(">=")) return -1;
  return condition.is_call("<") || condition.is_call("<=") ? 1 : 0;
}

// Does `given` imply `wanted`, which tests one column? It does if it lists the column's values and
// `wanted` holds for each, or if both bound the same side and `wanted` holds at its bound.
bool implies(const Expression& given, const Expression& wanted) {
  const std::vector<uint32_t> read = expr::columns_of(wanted);
  if (read.size() != 1 || given.arguments.empty()) return false;
  if (wanted.is_call("is_not_null") && wanted.arguments[0].is_column()) {
    return expr::rejects_null(given, [&](uint32_t column) { return column == read[0]; });
  }
  // Text that compares as equal can still differ in another test.
  const Expression& column = given.arguments[0];
  if (!column.is_column() || column.column != read[0] || is_text(column)) return false;
  const bool same_side = bounded_side(given) != 0 && bounded_side(given) == bounded_side(wanted) &&
                         wanted.arguments[0].is_column();
  if (!same_side && !given.is_call("=") && !given.is_call("in")) return false;
  if (expr::can_fail(wanted)) return false;
  return std::all_of(
      given.arguments.begin() + 1, given.arguments.end(), [&](const Expression& value) {
        if (!value.is_constant() || value.type.scale != column.type.scale) return false;
        const Expression there = expr::replace_columns(wanted, [&](const Expression&) {
          return expr::make_constant(value.value, column.type);
        });
        return expr::evaluate_constant(there) == Value::of_integer(1);
      });
}

// A group's text key stands for all its spellings, so only a test that sees them alike may read it.
bool compares_as_grouped(const Expression& call, const Expression& key) {
  if (!call.is_call("=") && !call.is_call("in")) return false;
  return std::all_of(call.arguments.begin(), call.arguments.end(), [&](const Expression& other) {
    return expr::comparison_collation(key.type, other.type) == key.type.collation();
  });
}

}  // namespace

Coverage::Coverage(const JoinIndex& index, const std::vector<const logical::TableScan*>& scans,
                   logical::ColumnMaker& ids)
    : is_grouped_(index.join.is_grouped),
      stored_(changes::scan_columns(index.table,
                                    changes::positions_from(0, index.table->columns.size()), ids)),
      aggregates_(index.join.aggregates) {
  for (const auto& [number, count] : index.partition_levels) {
    std::get<logical::TableScan>(stored_.root.operation)
        .partition_levels.push_back({changes::over_values(number, stored_.columns), count});
  }
  Expressions columns;
  for (const logical::TableScan* scan : scans) {
    const size_t first = columns.size();
    columns.resize(first + scan->table->columns.size());
    for (size_t column = 0; column < scan->columns.size(); ++column) {
      replaced_.insert(scan->columns[column].id);
      if (scan->positions[column] >= scan->table->columns.size()) continue;
      columns[first + scan->positions[column]] = scan->columns[column].reference();
    }
  }
  for (const Expression& condition : index.join.conditions) {
    conditions_.push_back(changes::over_values(condition, columns));
  }
  for (const Expression& value : index.join.values) {
    values_.push_back(changes::over_values(value, columns));
  }
  for (plans::AggregateCall& call : aggregates_) {
    call.argument = changes::over_values(call.argument, columns);
  }
  equal_columns_ = optimizer::equal_columns(conditions_);
}

std::optional<Expressions> Coverage::remaining_conditions(const Expressions& conditions) const {
  const std::vector<Expressions> equal_in_query = optimizer::equal_columns(conditions);
  for (const Expression& wanted : conditions_) {
    const auto implies_it = [&](const Expression& given) { return implies(given, wanted); };
    if (!is_stated(wanted, conditions, equal_in_query) &&
        std::none_of(conditions.begin(), conditions.end(), implies_it)) {
      return std::nullopt;
    }
  }
  Expressions remaining;
  for (const Expression& condition : conditions) {
    if (is_stated(condition, conditions_, equal_columns_)) continue;
    std::optional<Expression> test = over_index(condition);
    if (!test) return std::nullopt;
    remaining.push_back(std::move(*test));
  }
  return remaining;
}

std::optional<Expression> Coverage::stored_value(const Expression& value) const {
  for (size_t position = 0; position < values_.size(); ++position) {
    const Expression& held = values_[position];
    const bool stands_in =
        !is_text(value) && value.type == held.type && are_equal(value, held, equal_columns_);
    if (same_value(value, held) || stands_in) return stored_.columns[position];
  }
  return std::nullopt;
}

std::optional<Expression> Coverage::over_index(const Expression& value) const {
  if (value.is_constant()) return value;
  if (std::optional<Expression> stored = stored_value(value)) return stored;
  if (value.is_column() && replaced_.contains(value.column)) return std::nullopt;
  Expression rewritten = value;
  for (Expression& argument : rewritten.arguments) {
    const bool is_grouped_text = is_grouped_ && is_text(argument) && stored_value(argument);
    if (is_grouped_text && !compares_as_grouped(value, argument)) return std::nullopt;
    std::optional<Expression> part = over_index(argument);
    if (!part) return std::nullopt;
    argument = std::move(*part);
  }
  return rewritten;
}

std::optional<Expression> Coverage::stored_aggregate(const plans::AggregateCall& call) const {
  for (size_t index = 0; index < aggregates_.size(); ++index) {
    if (aggregates_[index].function != call.function) continue;
    if (call.function == plans::AggregateFunction::CountRows ||
        same_value(aggregates_[index].argument, call.argument)) {
      return stored_.columns[values_.size() + index];
    }
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::join_indexes
