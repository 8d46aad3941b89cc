#include "expr/functions/comparable.hpp"

#include <cmath>

#include "core/error.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {
namespace {

// Beyond this many digits, FLOAT cannot tell numbers apart.
constexpr int kFloatDigits = 16;

// Converts a constant if that loses nothing.
bool convert_exactly(Expression& constant, const Type& type) {
  if (!constant.is_constant()) return false;
  Expression converted = make_cast(constant, type);
  if (!converted.is_constant() || make_cast(converted, constant.type) != constant) return false;
  constant = std::move(converted);
  return true;
}

void align_numbers(Expression& left, Expression& right) {
  const bool left_is_finer = left.type.id == TypeId::Float ||
                             (right.type.id != TypeId::Float && left.type.scale > right.type.scale);
  Expression& fine = left_is_finer ? left : right;
  Expression& coarse = left_is_finer ? right : left;
  if (fine.type.id == TypeId::Float) {
    // Past this size, several exact values become one FLOAT.
    const bool tells_apart =
        fine.is_constant() && std::abs(fine.value.floating()) * kPowersOfTen[coarse.type.scale] <
                                  kPowersOfTen[kFloatDigits - 1];
    if (!tells_apart || !convert_exactly(fine, coarse.type)) convert_in_place(coarse, kFloat);
  } else if (fine.type.scale != coarse.type.scale && !convert_exactly(fine, coarse.type)) {
    convert_in_place(coarse, with_scale(coarse.type, fine.type.scale));
  }
}

void align_text_with_number(Expression& text, Expression& number) {
  const bool long_number = number.type.id != TypeId::Float && number.type.id != TypeId::Number &&
                           whole_digits(number.type) + number.type.scale > kFloatDigits;
  if (long_number && text.is_constant()) {
    // A constant can be read exactly, so long as it has no more decimals than the number.
    Expression exact = make_cast(text, number.type);
    if (exact.is_constant() && make_cast(exact, kFloat) == make_cast(text, kFloat)) {
      text = std::move(exact);
      return;
    }
  } else if (long_number && text.type.length > kFloatDigits) {
    fail(ErrorCode::PrecisionLost,
         "Precision error in an implicit conversion: {} and {} would be compared as FLOAT. CAST "
         "one to the other's type.",
         text.type.name(), number.type.name());
  }
  convert_in_place(text, kFloat);
  if (text.is_call("cast") && text.arguments[0].is_constant()) {
    fail(ErrorCode::NotNumeric, "The string '{}' is compared with a number, but is not one.",
         text.arguments[0].value.text());
  }
  align_numbers(text, number);
}

// Handles the pairs in which `first` is the side to convert, or the one that sets the rule.
bool align_in_this_order(Expression& first, Expression& second) {
  const Type from = first.type;
  const Type other = second.type;
  if (from.is_character() && other.is_numeric()) {
    align_text_with_number(first, second);
  } else if (from.is_character() && other.id >= TypeId::Date) {
    Type finest = other;
    const bool has_seconds = other.id == TypeId::Interval ? other.last_field == TimeField::Second
                                                          : other.id != TypeId::Date;
    if (has_seconds) finest.scale = kMaxSecondDigits;
    if (other.id == TypeId::Interval) finest.precision = kMaxIntervalDigits;
    convert_in_place(first, finest);
  } else if (from.id == TypeId::Timestamp && other.id == TypeId::Date) {
    convert_in_place(first, kDate);
  } else if (from.id == TypeId::Date && other.is_numeric()) {
    if (convert_exactly(second, kDate)) return true;
    convert_in_place(first, kInteger);
    align_numbers(first, second);
  } else if (from.id == TypeId::Interval && from.first_field == from.last_field &&
             other.is_numeric()) {
    convert_in_place(first, Type::decimal(kMaxIntervalDigits + from.scale, from.scale));
    align_numbers(first, second);
  } else {
    return false;
  }
  return true;
}

// Shorter bytes take a BYTE's padding of zeros.
void pad_to_match(Expression& bytes, const Expression& other) {
  const bool sets_length =
      other.type.id == TypeId::Byte && (bytes.is_constant() || !other.is_constant());
  if (sets_length && bytes.type.length <= other.type.length) convert_in_place(bytes, other.type);
}

bool held_alike(const Type& left, const Type& right) {
  if (left.is_character()) return right.is_character();
  if (left.is_binary()) return right.is_binary();
  return left.id == right.id && !left.is_decimal() && counts_months(left) == counts_months(right);
}

}  // namespace

void make_comparable(Expression& left, Expression& right) {
  if (left.type.is_binary() && right.type.is_binary()) {
    pad_to_match(left, right);
    pad_to_match(right, left);
  }
  if (held_alike(left.type, right.type)) return;
  if (is_null_constant(right)) {
    right.type = left.type;
  } else if (is_null_constant(left)) {
    left.type = right.type;
  } else if (left.type.is_numeric() && right.type.is_numeric()) {
    align_numbers(left, right);
  } else if (!align_in_this_order(left, right) && !align_in_this_order(right, left)) {
    const bool bytes = left.type.is_binary() || right.type.is_binary();
    fail(bytes ? ErrorCode::BadConversion : ErrorCode::BadDateOperation,
         "{} cannot be compared with {}.", left.type.name(), right.type.name());
  }
}

}  // namespace ampsim::expr
