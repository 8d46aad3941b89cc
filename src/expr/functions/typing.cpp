#include "expr/functions/typing.hpp"

#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "expr/values/format.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {
namespace {

Type text_type_for(const Type& type, Takes takes) {
  if (!type.is_character()) return Type::varchar(format_width(type, {}));
  Type text = type;
  if (takes == Takes::Text) text.id = TypeId::VarChar;
  return text;
}

std::optional<Type> number_type_for(const Type& type, Takes takes) {
  if (!type.is_numeric() && !type.is_character() && type.id != TypeId::Date) return {};
  if (takes == Takes::Integer) return type.is_integer() ? type : kBigInt;
  if (takes == Takes::Float || type.is_character()) return kFloat;
  return type.is_numeric() ? type : kInteger;
}

std::optional<Type> date_type_for(const Type& type, Takes takes) {
  if (type.id == TypeId::Timestamp) return takes == Takes::Date ? kDate : type;
  if (type.id == TypeId::Date || type.is_character() || type.is_integer()) return kDate;
  return {};
}

std::optional<Type> type_for(const Expression& argument, Takes takes) {
  const Type& type = argument.type;
  if (takes == Takes::Condition) {
    if (type.id == TypeId::Boolean || is_null_constant(argument)) return kBoolean;
    fail(ErrorCode::Syntax, "Syntax error: expected a condition, but found a value of type {}.",
         type.name());
  }
  switch (takes) {
    case Takes::Integer:
    case Takes::Float:
    case Takes::Number: return number_type_for(type, takes);
    case Takes::Text:
    case Takes::UnpaddedText:
      if (type.is_binary() || type.id == TypeId::Boolean) return {};
      return text_type_for(type, takes);
    case Takes::Bytes:
      if (is_untyped_null(argument)) return Type{.id = TypeId::VarByte, .length = 1};
      return type.is_binary() ? std::optional(type) : std::nullopt;
    case Takes::Date:
    case Takes::DateOrTimestamp: return date_type_for(type, takes);
    default: return type;
  }
}

void check_argument_count(const Expression& call, std::span<const Parameter> parameters) {
  const auto fewest = static_cast<size_t>(std::count_if(
      parameters.begin(), parameters.end(),
      [](const Parameter& parameter) { return parameter.count == Parameter::Count::One; }));
  const bool open = !parameters.empty() && parameters.back().count == Parameter::Count::AnyNumber;
  const size_t given = call.arguments.size();
  if (given >= fewest && (open || given <= parameters.size())) return;
  std::string wanted = std::to_string(fewest);
  if (parameters.size() > fewest)
    wanted += open ? " or more" : fmt::format(" to {}", parameters.size());
  fail(ErrorCode::NoMatchingFunction, "Function '{}' takes {} argument{}, not {}.",
       to_upper(call.name), wanted, wanted == "1" ? "" : "s", given);
}

}  // namespace

TypingRule returns(const Type& type) {
  return [type](Expression call) { return typed(std::move(call), type); };
}

Expression as_long_as_first(Expression call) {
  const uint32_t length = call.arguments[0].type.length;
  return typed_as_text(std::move(call), length);
}

Expression like_first(Expression call) {
  call.type = call.arguments[0].type;
  return call;
}

Expression typed(Expression call, const Type& type) {
  call.type = type;
  return call;
}

Expression typed_as_text(Expression call, uint64_t length) {
  call.type = Type::varchar(static_cast<uint32_t>(std::min<uint64_t>(length, kMaxTextLength)));
  for (const Expression& argument : call.arguments) {
    call.type.unicode |= argument.type.unicode;
    call.type.case_specific |= argument.type.case_specific;
  }
  return call;
}

void convert_arguments(Expression& call, std::span<const Parameter> parameters) {
  check_argument_count(call, parameters);
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    convert_argument(call, index, parameters[std::min(index, parameters.size() - 1)].takes);
  }
}

void convert_argument(Expression& call, size_t index, Takes takes) {
  const std::optional<Type> type = type_for(call.arguments[index], takes);
  if (!type) fail_argument_types(call);
  convert_in_place(call.arguments[index], *type);
}

void convert_in_place(Expression& value, const Type& type) {
  if (value.type != type) value = make_cast(std::move(value), type);
}

void take_null_as_empty(Expression& call, size_t index) {
  if (index >= call.arguments.size()) return;
  Expression& text = call.arguments[index];
  text = make_call("coalesce",
                   list_of(std::move(text), make_constant(Value::of_text({}), Type::varchar(0))));
}

void fail_argument_types(const Expression& call) {
  std::string types;
  for (const Expression& argument : call.arguments) {
    types += (types.empty() ? "" : ", ") + argument.type.name();
  }
  fail(ErrorCode::NoMatchingFunction, "'{}' cannot be applied to ({}).", to_upper(call.name),
       types);
}

bool is_null_constant(const Expression& expression) {
  return expression.is_constant() && expression.value.is_null();
}

bool is_untyped_null(const Expression& expression) {
  return is_null_constant(expression) && expression.type == kInteger;
}

const Value& constant_argument(const Expression& call, size_t index) {
  const Expression& argument = call.arguments[index];
  if (!argument.is_constant() || argument.value.is_null()) {
    fail(ErrorCode::NotSupported, "Argument {} of {} must be a constant other than NULL.",
         index + 1, to_upper(call.name));
  }
  return argument.value;
}

Collation collation_of(std::span<const Type> types) {
  Type merged = types.front();
  for (const Type& type : types) merged.case_specific |= type.case_specific;
  return merged.collation();
}

Collation collation_of(std::span<const Expression> values) {
  std::vector<Type> types;
  for (const Expression& value : values) types.push_back(value.type);
  return collation_of(types);
}

Type with_scale(const Type& exact, int scale) {
  if (exact.scale >= scale) return exact;
  return Type::decimal(std::min(whole_digits(exact) + scale, kMaxDecimalDigits), scale);
}

}  // namespace ampsim::expr
