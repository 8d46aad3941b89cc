// Constants: those that are written, and those that the session supplies.
#include "expr/literals.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "expr/values/calendar.hpp"
#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = syntax::Expression::Kind;

Expression typed_literal(const std::string& text, const Type& type) {
  switch (type.id) {
    case TypeId::Date: return expr::date_literal(text);
    case TypeId::Time: return expr::time_literal(text);
    case TypeId::Timestamp: return expr::timestamp_literal(text);
    default: return expr::interval_literal(text, type);
  }
}

Expression clock_value(TypeId id, int64_t microseconds, int64_t digits, bool with_time_zone) {
  if (digits < 0 || digits > expr::kMaxSecondDigits) {
    fail(ErrorCode::BadArgument, "A time has 0 to 6 digits after the point, not {}.", digits);
  }
  const Type type{
      .id = id, .scale = static_cast<uint8_t>(digits), .with_time_zone = with_time_zone};
  return expr::make_constant(
      Value::of_integer(microseconds - microseconds % expr::resolution_of(type)), type);
}

Expression name_value(const std::string& name) {
  Type type = Type::varchar(128);
  type.unicode = true;
  return expr::make_constant(Value::of_text(name), type);
}

}  // namespace

Expression bind_literal(const syntax::Expression& literal, const Context& context) {
  switch (literal.kind) {
    case Kind::Number: return expr::number_literal(literal.text);
    case Kind::String: return expr::text_literal(literal.text, context.ansi_mode);
    case Kind::Bytes:
      return expr::make_constant(
          Value::of_text(literal.text),
          {.id = TypeId::VarByte, .length = static_cast<uint32_t>(literal.text.size())});
    case Kind::TypedLiteral: return typed_literal(literal.text, *literal.description->type);
    default: return expr::make_null();
  }
}

std::optional<Expression> session_value(std::string_view name, const Context& context,
                                        std::optional<int64_t> digits) {
  const std::string word = to_upper(name);
  const int64_t now = context.statement_time;
  if (word == "CURRENT_TIME" || word == "TIME") {
    return clock_value(TypeId::Time, expr::time_of(now), digits.value_or(0), word != "TIME");
  }
  if (word == "CURRENT_TIMESTAMP") {
    return clock_value(TypeId::Timestamp, now, digits.value_or(expr::kMaxSecondDigits), true);
  }
  if (digits) return std::nullopt;
  if (word == "CURRENT_DATE" || word == "DATE") {
    return expr::make_constant(Value::of_integer(expr::date_of(now)), kDate);
  }
  if (word == "CURRENT_USER" || word == "USER") return name_value(context.user);
  if (word == "DATABASE") return name_value(context.default_database);
  if (word == "GETQUERYBAND") return expr::text_literal(context.query_band);
  if (word == "SESSION") return cast_to(expr::make_integer(context.session_number), kInteger);
  return std::nullopt;
}

}  // namespace ampsim::pe::binder
