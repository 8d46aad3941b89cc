#include "expr/literals.hpp"

#include "expr/build.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/parse.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

Expression parsed(std::string_view text, const Type& type) {
  return make_constant(parse_value(text, type), type);
}

size_t digits_after_point(std::string_view text) {
  const size_t point = text.find('.');
  return point == text.npos ? 0 : TextCursor(text.substr(point + 1)).take_digits().size();
}

uint8_t second_digits(std::string_view text) {
  return static_cast<uint8_t>(std::min<size_t>(digits_after_point(text), kMaxSecondDigits));
}

Expression clock_literal(std::string_view text, TypeId id) {
  const bool zoned = text.find_first_of("+-Z", text.find(':')) != text.npos;
  return parsed(text, {.id = id, .scale = second_digits(text), .with_time_zone = zoned});
}

}  // namespace

Expression number_literal(std::string_view text) {
  if (text.find_first_of("eE") != text.npos) return parsed(text, kFloat);
  const size_t point = std::min(text.find('.'), text.size());
  const size_t whole = point - std::min(text.find_first_not_of("+-0"), point);
  const size_t scale = digits_after_point(text);
  if (whole + scale > kMaxDecimalDigits) {
    fail(ErrorCode::NumericOverflow, "The number {} has more than {} digits.", text,
         kMaxDecimalDigits);
  }
  const int precision = std::max(static_cast<int>(whole + scale), 1);
  Expression number = parsed(text, Type::decimal(precision, static_cast<int>(scale)));
  const Int128 value = number.value.integer();
  const bool integer = point == text.size() && kLimitsOf64Bits.contain(value);
  return integer ? make_integer(static_cast<int64_t>(value)) : number;
}

Expression text_literal(std::string text, bool case_specific) {
  Type type = Type::varchar(static_cast<uint32_t>(count_characters(text)));
  type.unicode = !is_ascii(text);
  type.case_specific = case_specific;
  return make_constant(Value::of_text(std::move(text)), type);
}

Expression date_literal(std::string_view text) {
  return parsed(text, kDate);
}

Expression time_literal(std::string_view text) {
  return clock_literal(text, TypeId::Time);
}

Expression timestamp_literal(std::string_view text) {
  return clock_literal(text, TypeId::Timestamp);
}

Expression interval_literal(std::string_view text, const Type& qualifier, bool negative) {
  TextCursor cursor(trim_blanks(text));
  cursor.take_sign();
  const size_t leading = std::clamp<size_t>(cursor.take_digits().size(), 1, kMaxIntervalDigits);
  Expression interval = parsed(text, {.id = TypeId::Interval,
                                      .precision = static_cast<uint8_t>(leading),
                                      .scale = second_digits(text),
                                      .first_field = qualifier.first_field,
                                      .last_field = qualifier.last_field});
  if (negative) interval.value = Value::of_integer(-interval.value.integer());
  return interval;
}

}  // namespace ampsim::expr
