#include "pe/optimizer/access/passing_values.hpp"

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "expr/values/calendar.hpp"

namespace ampsim::pe::optimizer {
namespace {

using ValueRange = ValueSet::Range;

bool is_implicit_cast(const Expression& value) {
  return value.is_call("cast") && !value.options.is_explicit;
}

bool is_date_of_timestamp(const Expression& value) {
  return value.is_call("cast") && value.type == kDate &&
         value.arguments[0].type.id == TypeId::Timestamp;
}

// A change of integer width hides nothing.
const Expression& without_widening(const Expression& value) {
  const bool widens =
      is_implicit_cast(value) && value.type.is_integer() && value.arguments[0].type.is_integer();
  return widens ? without_widening(value.arguments[0]) : value;
}

ValueSet timestamps_on(const ValueSet& dates, const Type& type) {
  std::vector<ValueSet::IntegerRange> ranges = dates.integer_ranges();
  for (ValueSet::IntegerRange& range : ranges) {
    range = {range.first * expr::kMicrosPerDay, (range.last + 1) * expr::kMicrosPerDay - 1};
  }
  return ValueSet::of_integers(type, ranges, dates.holds_null());
}

ValueSet dates_of(const ValueSet& timestamps) {
  std::vector<ValueSet::IntegerRange> ranges = timestamps.integer_ranges();
  for (ValueSet::IntegerRange& range : ranges) {
    range = {expr::date_of(static_cast<int64_t>(range.first)),
             expr::date_of(static_cast<int64_t>(range.last))};
  }
  return ValueSet::of_integers(kDate, ranges, timestamps.holds_null());
}

// Of a test of one operand against constants: exactly the values for which it is true.
std::optional<ValueSet> values_making_true(const Expression& test, const Type& type) {
  if (test.is_call("is_null")) return ValueSet(type, {}, true);
  if (test.is_call("is_not_null")) return ValueSet(type, {ValueRange{}});
  std::vector<ValueRange> points;
  for (const Expression& constant : std::span(test.arguments).subspan(1)) {
    // A case-specific constant orders text otherwise than a case-blind column does.
    const bool same_order = expr::comparison_collation(type, constant.type) == type.collation();
    if (!constant.is_constant() || !same_order) return {};
    if (!constant.value.is_null())
      points.push_back(ValueRange::closed(constant.value, constant.value));
  }
  if (test.is_call("=") || test.is_call("in")) return ValueSet(type, std::move(points));
  if (points.size() != 1) return {};
  const ValueRange& point = points.front();
  if (test.is_call("<>")) return ValueSet(type, {point}).complement();
  if (test.is_call("<")) return ValueSet(type, {{.high = point.low}});
  if (test.is_call("<=")) return ValueSet(type, {{.high = point.high}});
  if (test.is_call(">")) return ValueSet(type, {{.low = point.high}});
  if (test.is_call(">=")) return ValueSet(type, {{.low = point.low}});
  return {};
}

// Likewise, if the operand is `tested`. A parameter that became a constant after typing can leave
// it on the right.
std::optional<ValueSet> values_passing_test(const Expression& test, const Expression& tested) {
  if (test.arguments.empty()) return {};
  if (test.arguments.size() == 2 && test.arguments[0].is_constant() &&
      !test.arguments[1].is_constant() && test.name.find_first_not_of("<=>") == std::string::npos) {
    return values_passing_test(expr::make_call(test.name, test.arguments), tested);
  }
  const Expression& operand = without_widening(test.arguments[0]);
  if (operand == tested) return values_making_true(test, tested.type);
  // Comparing a TIMESTAMP with a DATE converts it, though the query names the bare column.
  if (is_implicit_cast(operand) && is_date_of_timestamp(operand) &&
      operand.arguments[0] == tested) {
    if (const auto dates = values_making_true(test, kDate))
      return timestamps_on(*dates, tested.type);
  }
  if (is_date_of_timestamp(operand) && is_date_of_timestamp(tested) &&
      operand.arguments == tested.arguments) {
    return values_making_true(test, kDate);
  }
  return {};
}

ValueSet values_passing_one(const Expression& condition, const Expression& tested) {
  const Type& type = tested.type;
  if (condition.is_call("and")) return passing_values(condition.arguments, tested);
  if (condition.is_call("or")) {
    std::vector<ValueSet> alternatives;
    for (const Expression& part : condition.arguments)
      alternatives.push_back(values_passing_one(part, tested));
    return ValueSet::united(type, alternatives);
  }
  if (condition.is_constant() && condition != expr::make_condition(true)) return {type, {}};
  const bool not_in = condition.is_call("not") && condition.arguments[0].is_call("in");
  if (const auto values =
          values_passing_test(not_in ? condition.arguments[0] : condition, tested)) {
    return not_in ? values->complement() : *values;
  }
  const auto is_tested = [&](ColumnId column) {
    return tested.is_column() && column == tested.column;
  };
  return {type, {ValueRange{}}, !expr::rejects_null(condition, is_tested)};
}

}  // namespace

ValueSet passing_values(std::span<const Expression> conditions, const Expression& tested) {
  ValueSet values = is_date_of_timestamp(tested)
                        ? dates_of(passing_values(conditions, tested.arguments[0]))
                        : ValueSet::everything(tested.type);
  for (const Expression& condition : conditions) {
    values = values.intersected(values_passing_one(condition, tested));
  }
  return values;
}

}  // namespace ampsim::pe::optimizer
