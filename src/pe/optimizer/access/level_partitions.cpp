#include "pe/optimizer/access/level_partitions.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "expr/evaluator.hpp"
#include "expr/partitioning.hpp"
#include "pe/optimizer/access/passing_values.hpp"

namespace ampsim::pe::optimizer {
namespace {

using Numbers = std::vector<ValueSet::IntegerRange>;

// Trying this many rows on a partitioning expression takes well under a millisecond.
constexpr size_t kMostTriedRows = 1024;

void add_number(Numbers& numbers, const std::optional<int64_t>& number) {
  if (number) numbers.push_back({*number, *number});
}

ValueSet range_partitions(const Expression& level, const Conditions& conditions) {
  const Expression& tested = level.arguments[0];
  const ValueSet values = passing_values(conditions, tested);
  const expr::RangePartitions partitions(level);
  Numbers numbers;
  std::vector<ValueSet::Range> listed;
  for (const expr::RangePartitions::Span& span : partitions.spans()) {
    listed.push_back({{span.start, false}, {span.end, !span.excludes_end}});
    const ValueSet inside = values.intersected({tested.type, {listed.back()}});
    if (inside.empty()) continue;
    if (span.step == 0) {
      add_number(numbers, span.first_partition);
      continue;
    }
    for (const ValueSet::IntegerRange& range : inside.integer_ranges()) {
      numbers.push_back({span.first_partition + partitions.steps_into(span, range.first),
                         span.first_partition + partitions.steps_into(span, range.last)});
    }
  }
  const expr::ExtraNumbers extras = expr::extra_numbers(level);
  const ValueSet unlisted = ValueSet(tested.type, std::move(listed)).complement();
  if (!values.intersected(unlisted).empty()) add_number(numbers, extras.no_match);
  if (values.holds_null()) add_number(numbers, extras.unknown);
  return ValueSet::of_integers(kBigInt, numbers);
}

std::vector<Expression> column_references(const Expression& expression) {
  std::vector<Expression> columns;
  expr::replace_columns(expression, [&](const Expression& column) {
    if (std::ranges::find(columns, column) == columns.end()) columns.push_back(column);
    return column;
  });
  return columns;
}

// Can it be NULL only where one of its columns is?
bool makes_no_null(const Expression& expression) {
  constexpr std::string_view kPlainCalls[] = {
      "=", "<>", "<", "<=", ">", ">=", "and", "or", "in", "not", "is_null", "is_not_null", "like"};
  if (expression.is_constant()) return !expression.value.is_null();
  return expression.is_column() ||
         (std::ranges::find(kPlainCalls, expression.name) != std::end(kPlainCalls) &&
          std::ranges::all_of(expression.arguments, makes_no_null));
}

// What is known of each column in the rows that are still in question.
class CandidateRows {
 public:
  CandidateRows(std::vector<Expression> columns, const Conditions& conditions)
      : columns_(std::move(columns)) {
    for (const Expression& column : columns_) values_.push_back(passing_values(conditions, column));
  }

  CandidateRows passing(const Expression& condition) const {
    CandidateRows narrowed(columns_, {condition});
    for (size_t index = 0; index < columns_.size(); ++index) {
      narrowed.values_[index] = narrowed.values_[index].intersected(values_[index]);
    }
    return narrowed;
  }

  bool may_exist() const { return std::ranges::none_of(values_, &ValueSet::empty); }
  bool may_hold_null() const { return std::ranges::any_of(values_, &ValueSet::holds_null); }

  // All of them, if they are few. Never with text: equal texts can differ in case and in trailing
  // blanks, and a function may tell them apart.
  std::optional<std::vector<std::vector<Value>>> list() const {
    std::vector<std::vector<Value>> rows(1);
    for (size_t index = 0; index < columns_.size() && !rows.empty(); ++index) {
      if (columns_[index].type.representation() != Representation::Integer) return {};
      const auto members = values_[index].members(kMostTriedRows / rows.size());
      if (!members) return {};
      std::vector<std::vector<Value>> longer;
      for (const std::vector<Value>& row : rows) {
        for (const Value& member : *members) longer.emplace_back(row).push_back(member);
      }
      rows = std::move(longer);
    }
    return rows;
  }

 private:
  std::vector<Expression> columns_;
  std::vector<ValueSet> values_;
};

// A row reaches a condition of CASE_N only if all those before it were false.
ValueSet case_partitions(const Expression& level, const Conditions& conditions) {
  const expr::ExtraNumbers extras = expr::extra_numbers(level);
  CandidateRows rows(column_references(level), conditions);
  Numbers numbers;
  for (size_t index = 0; index + 1 < level.arguments.size() && rows.may_exist(); ++index) {
    const Expression& condition = level.arguments[index];
    if (rows.passing(condition).may_exist()) add_number(numbers, static_cast<int64_t>(index) + 1);
    if (rows.may_hold_null() || !makes_no_null(condition)) add_number(numbers, extras.unknown);
    rows = rows.passing(expr::make_call("not", {condition}));
  }
  if (rows.may_exist()) add_number(numbers, extras.no_match);
  return ValueSet::of_integers(kBigInt, numbers);
}

// Any expression can be tried on the rows, where the conditions leave only a few.
ValueSet tried_partitions(const Expression& level, const Conditions& conditions) {
  const std::vector<Expression> columns = column_references(level);
  const auto rows = CandidateRows(columns, conditions).list();
  if (!rows) return ValueSet::everything(kBigInt);
  std::vector<Type> types;
  for (const Expression& column : columns) types.push_back(column.type);
  const Expression located = expr::replace_columns(level, [&](const Expression& column) {
    const auto position = std::ranges::find(columns, column) - columns.begin();
    return expr::make_column(static_cast<uint32_t>(position), column.type, column.name);
  });
  Numbers numbers;
  try {
    const Vector results = expr::compile(located)->evaluate(Batch::of_values(types, *rows));
    for (size_t row = 0; row < rows->size(); ++row) {
      if (!results.is_null(row))
        add_number(numbers, static_cast<int64_t>(results.value(row).integer()));
    }
  } catch (const Error&) {
    return ValueSet::everything(kBigInt);
  }
  return ValueSet::of_integers(kBigInt, numbers);
}

}  // namespace

ValueSet level_partitions(const Expression& level, const Conditions& conditions) {
  if (!level.type.is_integer()) return ValueSet::everything(kBigInt);
  ValueSet numbers = ValueSet::everything(kBigInt).intersected(passing_values(conditions, level));
  if (level.is_call("range_n")) {
    numbers = numbers.intersected(range_partitions(level, conditions));
    if (level.arguments[0].is_column()) return numbers;
  }
  if (level.is_call("case_n")) numbers = numbers.intersected(case_partitions(level, conditions));
  return numbers.intersected(tried_partitions(level, conditions));
}

}  // namespace ampsim::pe::optimizer
