#include "expr/analysis.hpp"

#include "expr/functions/typing.hpp"

namespace ampsim::expr {
namespace {

using ColumnTest = std::function<bool(uint32_t)>;

template <class Test>
bool any_argument(const Expression& expression, Test test) {
  return std::any_of(expression.arguments.begin(), expression.arguments.end(), test);
}

template <class Test>
bool all_arguments(const Expression& expression, Test test) {
  return std::all_of(expression.arguments.begin(), expression.arguments.end(), test);
}

const Traits& traits_of(const Expression& call) {
  return function_named(call.name).traits;
}

void collect_columns(const Expression& expression, std::vector<uint32_t>& columns) {
  if (expression.is_column()) columns.push_back(expression.column);
  for (const Expression& argument : expression.arguments) collect_columns(argument, columns);
}

bool case_propagates_null(const Expression& call, const ColumnTest& is_null) {
  const std::vector<Expression>& arguments = call.arguments;
  for (size_t result = 1; result < arguments.size(); result += 2) {
    const bool never_taken = rejects_null(arguments[result - 1], is_null);
    if (!never_taken && !propagates_null(arguments[result], is_null)) return false;
  }
  return propagates_null(arguments.back(), is_null);
}

}  // namespace

std::vector<Expression> conjuncts(Expression condition) {
  if (condition.is_call("and")) return std::move(condition.arguments);
  if (condition == make_condition(true)) return {};
  return list_of(std::move(condition));
}

std::vector<uint32_t> columns_of(const Expression& expression) {
  std::vector<uint32_t> columns;
  collect_columns(expression, columns);
  std::sort(columns.begin(), columns.end());
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

Expression replace_columns(Expression expression,
                           const std::function<Expression(const Expression&)>& replace) {
  if (expression.is_column()) return replace(expression);
  for (Expression& argument : expression.arguments) {
    if (!argument.is_constant()) argument = replace_columns(std::move(argument), replace);
  }
  return expression;
}

bool propagates_null(const Expression& expression, const ColumnTest& is_null) {
  if (expression.is_constant()) return expression.value.is_null();
  if (expression.is_column()) return is_null(expression.column);
  const auto propagates = [&](const Expression& part) { return propagates_null(part, is_null); };
  if (expression.is_call("in")) return propagates(expression.arguments[0]);
  if (expression.is_call("case")) return case_propagates_null(expression, is_null);
  if (expression.is_call("and") || expression.is_call("or") || expression.is_call("coalesce")) {
    return all_arguments(expression, propagates);
  }
  return !traits_of(expression).handles_nulls && any_argument(expression, propagates);
}

bool rejects_null(const Expression& condition, const ColumnTest& is_null) {
  const auto rejects = [&](const Expression& part) { return rejects_null(part, is_null); };
  if (condition.is_constant()) return condition != make_condition(true);
  if (condition.is_call("and")) return any_argument(condition, rejects);
  if (condition.is_call("or")) return all_arguments(condition, rejects);
  return propagates_null(condition.is_call("is_not_null") ? condition.arguments[0] : condition,
                         is_null);
}

bool can_fail(const Expression& expression) {
  return expression.kind == Expression::Kind::Call &&
         (traits_of(expression).can_fail(expression) || any_argument(expression, can_fail));
}

bool is_volatile(const Expression& expression) {
  return expression.kind == Expression::Kind::Call &&
         (traits_of(expression).is_volatile || any_argument(expression, is_volatile));
}

}  // namespace ampsim::expr
