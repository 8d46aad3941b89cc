#include "expr/functions/date_arithmetic.hpp"

#include <cmath>

#include "core/text.hpp"
#include "expr/functions/arithmetic_kernels.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

namespace ampsim::expr {
namespace {

constexpr Type kWholeDays{.id = TypeId::Interval,
                          .precision = kMaxIntervalDigits,
                          .first_field = TimeField::Day,
                          .last_field = TimeField::Day};

bool is_temporal(const Type& type) {
  return type.id >= TypeId::Date;
}

bool is_interval(const Type& type) {
  return type.id == TypeId::Interval;
}

[[noreturn]] void fail_operation(const Expression& call) {
  const Type& left = call.arguments[0].type;
  const Type& right = call.arguments[1].type;
  const bool difference = call.is_call("-") && !is_interval(right) && is_temporal(right);
  fail(ErrorCode::BadDateOperation, "Invalid operation for DateTime or Interval: {} {} {}.{}",
       left.name(), to_upper(call.name), right.name(),
       difference ? " Name the result's fields, as in (a - b) DAY(4) TO SECOND." : "");
}

Expression typed_as_widest(Expression call, Type interval) {
  interval.precision = kMaxIntervalDigits;
  return typed(std::move(call), interval);
}

Expression type_date_shift(Expression call) {
  Expression& right = call.arguments[1];
  if (call.is_call("-") && right.type.is_character() && right.is_constant()) {
    if (Expression date = make_cast(right, kDate); date.is_constant()) right = std::move(date);
  }
  if (right.type.id == TypeId::Date && call.is_call("-")) return typed(std::move(call), kInteger);
  if (is_interval(right.type)) {
    if (counts_months(right.type)) return typed(std::move(call), kDate);
    convert_in_place(right, kWholeDays);
    convert_in_place(right, kInteger);
  }
  if (is_temporal(right.type)) fail_operation(call);
  convert_argument(call, 1, Takes::Integer);
  return typed(std::move(call), kDate);
}

Expression type_sum(Expression call) {
  Type left = call.arguments[0].type;
  const Type right = call.arguments[1].type;
  if (left.id == TypeId::Date) return type_date_shift(std::move(call));
  if (!is_temporal(left) || !is_interval(right)) fail_operation(call);
  if (is_interval(left)) {
    if (counts_months(left) != counts_months(right)) fail_operation(call);
    const Type common = common_type(call.arguments);
    return typed_as_widest(std::move(call), common);
  }
  if (left.id == TypeId::Time && counts_months(right)) fail_operation(call);
  left.scale = std::max(left.scale, right.scale);
  return typed(std::move(call), left);
}

template <int kSign>
Vector shift_months(const Call& call) {
  return map_rows(call, [&](int64_t value, int64_t months) {
    return change_date(value, call.type, [&](int32_t date) {
      return add_months(date, kSign * months, MissingDay::Fail);
    });
  });
}

template <int kSign>
Vector shift_time(const Call& call) {
  return map_rows(call, [](int64_t time, int64_t span) { return time_of(time + kSign * span); });
}

template <bool kDivide>
Vector scale_interval(const Call& call) {
  const int64_t resolution = resolution_of(call.type);
  return map_rows(call, [&](int64_t span, double factor) {
    if (kDivide && factor == 0) fail_division_by_zero();
    const auto wide = static_cast<long double>(span);

    const long double scaled = kDivide ? wide / factor : wide * factor;
    if (std::abs(scaled) > INT64_MAX / 2) fail_overflow(call.type);
    // As a FLOAT, a factor such as 0.7 is a hair too small, which truncation would show.
    const auto whole = static_cast<int64_t>(scaled * (1 + 1e-15L));
    return whole - whole % resolution;
  });
}

}  // namespace

bool is_date_arithmetic(const Expression& call) {
  const Type& left = call.arguments[0].type;
  const Type& right = call.arguments[1].type;
  if (left.id > TypeId::Date || right.id > TypeId::Date) return true;
  if (left.id == TypeId::Date) return call.is_call("+") || call.is_call("-");
  return right.id == TypeId::Date &&
         (call.is_call("+") || (call.is_call("-") && left.is_character()));
}

Expression type_date_arithmetic(Expression call) {
  Expression& left = call.arguments[0];
  Expression& right = call.arguments[1];
  if (is_untyped_null(left)) return make_null(right.type);
  if (is_untyped_null(right)) return make_null(left.type);
  // The operand that gives the result its type goes first.
  const bool commutes = call.is_call("+") || call.is_call("*");
  if (commutes && (!is_temporal(left.type) || (is_interval(left.type) && is_temporal(right.type) &&
                                               !is_interval(right.type)))) {
    std::swap(left, right);
  }
  if (left.type.is_character() && right.type.id == TypeId::Date) convert_in_place(left, kDate);
  if (call.is_call("+") || call.is_call("-")) return type_sum(std::move(call));
  if (!is_interval(left.type) || !right.type.is_numeric()) fail_operation(call);
  convert_in_place(right, kFloat);
  const Type interval = left.type;
  return typed_as_widest(std::move(call), interval);
}

Kernel date_kernel_for(const Expression& call) {
  const Type& right = call.arguments[1].type;
  if (is_interval(call.type)) {
    if (is_interval(right)) return nullptr;
    return call.is_call("/") ? scale_interval<true> : scale_interval<false>;
  }
  if (!is_interval(right)) return nullptr;
  if (counts_months(right)) return call.is_call("+") ? shift_months<1> : shift_months<-1>;
  if (call.type.id == TypeId::Time) return call.is_call("+") ? shift_time<1> : shift_time<-1>;
  return nullptr;
}

int32_t add_months(int32_t date, int64_t months, MissingDay missing_day) {
  constexpr int64_t kAllMonths = 12 * 10'000;
  const CivilDate from = civil_of(date);
  const int64_t month =
      12 * from.year + from.month - 1 + std::clamp(months, -kAllMonths, kAllMonths);
  if (month < 12 || month >= kAllMonths) fail_overflow(kDate);
  CivilDate to{static_cast<int>(month / 12), static_cast<int>(month % 12) + 1, from.day};
  if (!is_valid(to) && missing_day == MissingDay::Fail) {
    fail(ErrorCode::InvalidDate,
         "Invalid date: there is no {:04}-{:02}-{:02}. ADD_MONTHS moves to the month's last day.",
         to.year, to.month, to.day);
  }
  to.day = std::min(to.day, days_in_month(to.year, to.month));
  return days_of(to);
}

}  // namespace ampsim::expr
