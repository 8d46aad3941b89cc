#include "expr/values/parse_number.hpp"

#include <charconv>
#include <cmath>
#include <optional>

#include "expr/values/decimal.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

// digits * 10^exponent
struct WrittenNumber {
  bool negative = false;
  std::string digits;
  int exponent = 0;
};

bool take_mantissa(TextCursor& cursor, WrittenNumber& number) {
  number.digits = cursor.take_digits();
  while (!number.digits.empty() && cursor.take(',')) {
    const std::string_view group = cursor.take_digits();
    if (group.size() != 3) return false;
    number.digits += group;
  }
  if (cursor.take('.')) {
    const std::string_view fraction = cursor.take_digits();
    number.digits += fraction;
    number.exponent = -static_cast<int>(fraction.size());
  }
  return !number.digits.empty();
}

std::optional<WrittenNumber> scan_number(std::string_view text) {
  TextCursor cursor(trim_blanks(text));
  if (cursor.at_end()) return WrittenNumber{.digits = "0"};
  int sign = cursor.take_sign();
  if (cursor.take('$') && sign == 0) sign = cursor.take_sign();
  cursor.skip_blanks();
  WrittenNumber number;
  if (!take_mantissa(cursor, number)) return {};
  if (cursor.take('E')) {
    const bool downwards = cursor.take_sign() < 0;
    cursor.skip_blanks();
    int exponent = 0;
    if (!cursor.take_number(exponent, 1, 4)) return {};
    number.exponent += downwards ? -exponent : exponent;
  }
  if (sign == 0) sign = cursor.take_sign();
  if (!cursor.at_end()) return {};
  number.negative = sign < 0;
  return number;
}

bool rounds_up(std::string_view dropped, bool kept_is_odd, Rounding rounding) {
  if (dropped.empty() || dropped.front() < '5') return false;
  const bool tie = dropped.front() == '5' && dropped.find_first_not_of('0', 1) == dropped.npos;
  return !tie || kept_is_odd || rounding == Rounding::HalfAwayFromZero;
}

bool read_float(std::string_view text, double& result) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), result);
  return error == std::errc() && end == text.end() && std::isfinite(result);
}

}  // namespace

Problem parse_exact(std::string_view text, const Type& type, Rounding rounding, Int128& result) {
  const std::optional<WrittenNumber> number = scan_number(text);
  if (!number) return Problem::BadCharacter;
  const std::string_view digits = number->digits;
  const int written = static_cast<int>(digits.size());
  const int kept = written + number->exponent + type.scale;
  result = 0;
  for (int position = 0; position < kept; ++position) {
    if (result >= kPowersOfTen[kMaxDecimalDigits - 1]) return Problem::Overflow;
    result = 10 * result + (position < written ? digits[position] - '0' : 0);
  }
  if (!type.is_integer() && kept >= 0 && kept < written) {
    result += rounds_up(digits.substr(kept), result % 2 == 1, rounding);
  }
  if (number->negative) result = -result;
  return Problem::None;
}

Problem parse_float(std::string_view text, double& result) {
  if (read_float(text, result)) return Problem::None;
  const std::optional<WrittenNumber> number = scan_number(text);
  if (!number) return Problem::BadCharacter;
  const std::string plain =
      fmt::format("{}{}e{}", number->negative ? "-" : "", number->digits, number->exponent);
  return read_float(plain, result) ? Problem::None : Problem::Overflow;
}

}  // namespace ampsim::expr
