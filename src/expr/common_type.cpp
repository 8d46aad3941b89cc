#include <optional>

#include "core/error.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/format.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {
namespace {

Type common_number(const Type& left, const Type& right) {
  const TypeId widest = std::max(left.id, right.id);
  if (widest != TypeId::Decimal && widest != TypeId::Number) return {widest};
  const uint8_t scale = std::max(left.scale, right.scale);
  if (widest == TypeId::Number) return {TypeId::Number, 0, scale};
  const int whole = std::max(whole_digits(left), whole_digits(right));
  return Type::decimal(std::min(whole + scale, kMaxDecimalDigits), scale);
}

Type common_string(const Type& left, const Type& right) {
  const auto length = [](const Type& type) {
    return type.is_numeric() ? format_width(type, {}) : type.length;
  };
  const TypeId varying = left.is_binary() ? TypeId::VarByte : TypeId::VarChar;
  return {.id = left.id == right.id ? left.id : varying,
          .length = std::max(length(left), length(right)),
          .unicode = left.unicode || right.unicode,
          .case_specific = left.case_specific || right.case_specific};
}

std::optional<Type> common_of_two(const Type& left, const Type& right) {
  if (left == right) return left;
  if (left.is_numeric() && right.is_numeric()) return common_number(left, right);
  const auto printable = [](const Type& type) { return type.is_character() || type.is_numeric(); };
  if ((printable(left) && printable(right)) || (left.is_binary() && right.is_binary())) {
    return common_string(left, right);
  }
  if (left.id != right.id) return {};
  Type common = left;
  common.scale = std::max(left.scale, right.scale);
  common.with_time_zone |= right.with_time_zone;
  if (left.id != TypeId::Interval) return common;
  if (counts_months(left) != counts_months(right)) return {};
  common.precision = std::max(left.precision, right.precision);
  common.first_field = std::min(left.first_field, right.first_field);
  common.last_field = std::max(left.last_field, right.last_field);
  return common;
}

}  // namespace

Type common_type(std::span<const Expression> values) {
  std::optional<Type> common;
  for (const Expression& value : values) {
    if (is_untyped_null(value)) continue;
    const std::optional<Type> next = common_of_two(common.value_or(value.type), value.type);
    if (!next) {
      fail(ErrorCode::CaseTypeMismatch,
           "Datatype mismatch in THEN/ELSE expression: {} and {} have no common type.",
           common->name(), value.type.name());
    }
    common = next;
  }
  return common.value_or(kInteger);
}

}  // namespace ampsim::expr
