#include "expr/build.hpp"

#include "core/text.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/convert.hpp"
#include "expr/values/format.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {
namespace {

Expression folded(Expression call) {
  if (call.kind != Expression::Kind::Call) return call;
  const Traits& traits = function_named(call.name).traits;
  const std::vector<Expression>& arguments = call.arguments;
  if (!traits.handles_nulls && std::any_of(arguments.begin(), arguments.end(), is_null_constant)) {
    return make_null(call.type);
  }
  if (traits.is_volatile ||
      !std::all_of(arguments.begin(), arguments.end(), std::mem_fn(&Expression::is_constant))) {
    return call;
  }
  try {
    return make_constant(evaluate_constant(call), call.type);
  } catch (const Error&) {
    return call;
  }
}

}  // namespace

Expression make_column(uint32_t column, const Type& type, std::string name) {
  return {
      .kind = Expression::Kind::Column, .type = type, .column = column, .name = std::move(name)};
}

Expression make_constant(Value value, const Type& type) {
  return {.type = type, .value = std::move(value)};
}

Expression make_condition(bool holds) {
  return make_constant(Value::of_integer(holds), kBoolean);
}

Expression make_integer(int64_t number) {
  for (const Type& type : {kByteInt, kSmallInt, kInteger}) {
    if (limits_of(type).contain(number)) return make_constant(Value::of_integer(number), type);
  }
  return make_constant(Value::of_integer(number), kBigInt);
}

Expression make_null(const Type& type) {
  return make_constant({}, type);
}

Expression make_call(std::string_view function, std::vector<Expression> arguments,
                     Rounding rounding) {
  const Function& entry = function_named(to_lower(function));
  Expression call{.kind = Expression::Kind::Call,
                  .name = std::string(entry.name()),
                  .arguments = std::move(arguments),
                  .options = {.rounding = rounding}};
  convert_arguments(call, entry.parameters);
  return folded(entry.typing(std::move(call)));
}

Expression make_and(std::vector<Expression> conditions) {
  return make_call("and", std::move(conditions));
}

Expression make_or(std::vector<Expression> conditions) {
  return make_call("or", std::move(conditions));
}

Expression make_cast(Expression value, const Type& target, const CastOptions& options) {
  if (value.type == target) return value;
  if (is_null_constant(value)) return make_null(target);
  if (!is_convertible(value.type, target)) {
    const bool bytes = value.type.is_binary() || target.is_binary();
    fail(bytes ? ErrorCode::BadConversion : ErrorCode::BadDateOperation,
         "{} cannot be converted to {}{}.", value.type.name(), target.name(),
         options.target_column.empty() ? "" : " for column " + options.target_column);
  }
  if (value.is_constant() && keeps_held_value(value.type, target)) {
    return typed(std::move(value), target);
  }
  if (value.type.is_character() != target.is_character() && !options.format.empty()) {
    format_width(target.is_character() ? value.type : target,
                 options.format);  // Checks the phrase.
  }
  return folded({.kind = Expression::Kind::Call,
                 .type = target,
                 .name = "cast",
                 .arguments = list_of(std::move(value)),
                 .options = options});
}

Expression make_difference(Expression later, Expression earlier, const Type& interval) {
  return make_call("interval_between", list_of(std::move(later), std::move(earlier),
                                               make_constant(Value::of_integer(0), interval)));
}

Collation comparison_collation(const Type& left, const Type& right) {
  return collation_of(std::array{left, right});
}

}  // namespace ampsim::expr
