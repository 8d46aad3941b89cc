#include "core/kernel.hpp"
#include "core/text.hpp"
#include "expr/functions/date_arithmetic.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

// EXTRACT, and differences between dates and times.
namespace ampsim::expr {
namespace {

AMPSIM_KERNEL void split_dates(const int32_t* dates, TimeField field, int16_t* __restrict parts,
                               size_t count) {
  if (field == TimeField::Year) {
    for (size_t row = 0; row < count; ++row)
      parts[row] = static_cast<int16_t>(civil_of(dates[row]).year);
  } else if (field == TimeField::Month) {
    for (size_t row = 0; row < count; ++row)
      parts[row] = static_cast<int16_t>(civil_of(dates[row]).month);
  } else {
    for (size_t row = 0; row < count; ++row)
      parts[row] = static_cast<int16_t>(civil_of(dates[row]).day);
  }
}

Vector extract(TimeField field, const Call& call) {
  const Type& source = call.argument_types[0];
  if (source.id == TypeId::Date) {
    Buffer<int16_t> parts(call.rows);
    split_dates(call.arguments[0].elements<int32_t>().data(), field, parts.data(), call.rows);
    return Vector(parts).with_tight_range();
  }
  const bool interval = source.id == TypeId::Interval;
  // Constant divisors spare the divisions.
  if (!interval && field == TimeField::Hour) {
    return map_rows(call, [](int64_t value) { return time_of(value) / kMicrosPerHour; });
  }
  if (!interval && field == TimeField::Minute) {
    return map_rows(call, [](int64_t value) { return time_of(value) / kMicrosPerMinute % 60; });
  }
  const bool leading = interval && field == source.first_field;
  const int64_t whole =
      leading ? INT64_MAX : unit_of(static_cast<TimeField>(static_cast<int>(field) - 1));
  const int64_t unit = field == TimeField::Second ? resolution_of(source) : unit_of(field);
  return map_rows(
      call, [&](int64_t value) { return (interval ? value : time_of(value)) % whole / unit; });
}

Expression type_extract(TimeField field, Expression call) {
  Expression& source = call.arguments[0];
  if (source.type.id == TypeId::Interval) {
    if (field < source.type.first_field || field > source.type.last_field)
      fail_argument_types(call);
  } else if (field <= TimeField::Day) {
    convert_argument(call, 0, Takes::Date);
  } else if (source.type.id != TypeId::Time && source.type.id != TypeId::Timestamp) {
    if (source.type.is_numeric() && !is_untyped_null(source)) fail_argument_types(call);
    const bool time_only = source.is_constant() && source.type.is_character() &&
                           make_cast(source, kFinestTime).is_constant();
    convert_in_place(source, time_only ? kFinestTime : kFinestTimestamp);
  }
  const int scale = source.type.scale;
  if (field != TimeField::Second || scale == 0) return typed(std::move(call), kInteger);
  const int whole = source.type.id == TypeId::Interval ? kMaxIntervalDigits : 2;
  return typed(std::move(call), Type::decimal(whole + scale, scale));
}

template <TimeField kField>
Function extract_function(std::string_view names) {
  return {names,
          {Takes::Any},
          std::bind_front(type_extract, kField),
          [](const Call& call) { return extract(kField, call); },
          kVectorises};
}

// Every time is held in UTC.
Vector zone_field(const Call& call) {
  return Vector::repeat(Value::of_integer(0), Representation::Integer, call.rows);
}

// The third argument only carries the result's type.
Expression type_difference(Expression call) {
  const Type interval = call.arguments[2].type;
  const bool times =
      call.arguments[0].type.id == TypeId::Time || call.arguments[1].type.id == TypeId::Time;
  if (interval.id != TypeId::Interval || (times && counts_months(interval)))
    fail_argument_types(call);
  for (Expression& operand : std::span(call.arguments).first(2)) {
    if (operand.type.id == TypeId::Timestamp && times) fail_argument_types(call);
    convert_in_place(operand, times ? kFinestTime : kFinestTimestamp);
  }
  return typed(std::move(call), interval);
}

// Fields below the interval's last one are dropped from both operands first, so 23:59 and 00:01 of
// the next day are one DAY apart.
Vector difference(const Call& call) {
  const int64_t resolution = resolution_of(call.type);
  const bool months = counts_months(call.type);
  const auto position = [&](int64_t moment) {
    if (!months) return floor_divide(moment, resolution);
    const CivilDate date = civil_of(date_of(moment));
    return (12 * date.year + date.month - 1) / resolution;
  };
  return map_rows(call, [&](int64_t later, int64_t earlier) {
    return (position(later) - position(earlier)) * resolution;
  });
}

Vector add_calendar_months(const Call& call) {
  return map_rows(call, [&](int64_t value, int64_t months) {
    return change_date(value, call.type,
                       [&](int32_t date) { return add_months(date, months, MissingDay::Clamp); });
  });
}

bool is_last_day(const CivilDate& date) {
  return date.day == days_in_month(date.year, date.month);
}

// Like ADD_MONTHS, but a month's last day stays a last day.
Vector add_months_keeping_end(const Call& call) {
  return map_rows(call, [&](int64_t value, int64_t months) {
    return change_date(value, call.type, [&](int32_t date) {
      const int32_t moved = add_months(date, months, MissingDay::Clamp);
      return is_last_day(civil_of(date)) ? last_day_of_month(moved) : moved;
    });
  });
}

Vector move_to_last_day(const Call& call) {
  return map_rows(call,
                  [&](int64_t value) { return change_date(value, call.type, last_day_of_month); });
}

Vector next_day(const Call& call) {
  return map_rows(call, [&](int64_t value, std::string_view name) {
    name = trim_trailing_blanks(name);
    const auto wanted = std::find_if(kDayNames.begin(), kDayNames.end(), [&](std::string_view day) {
      return same_name(name, day) || same_name(name, day.substr(0, 3));
    });
    if (wanted == kDayNames.end())
      fail(ErrorCode::BadArgument, "'{}' is not a day of the week.", name);
    return change_date(value, call.type, [&](int32_t date) {
      return date + 1 + floor_remainder(wanted - kDayNames.begin() - weekday_of(date + 1), 7);
    });
  });
}

Expression type_months_between(Expression call) {
  for (Expression& operand : call.arguments) convert_in_place(operand, kFinestTimestamp);
  return typed(std::move(call), kFloat);
}

// What is left over after whole months counts in months of 31 days.
double months_between(int64_t later, int64_t earlier) {
  const CivilDate to = civil_of(date_of(later));
  const CivilDate from = civil_of(date_of(earlier));
  const int months = 12 * (to.year - from.year) + to.month - from.month;
  if (to.day == from.day || (is_last_day(to) && is_last_day(from))) return months;
  const int64_t rest = (to.day - from.day) * kMicrosPerDay + time_of(later) - time_of(earlier);
  return months + static_cast<double>(rest) / (31 * kMicrosPerDay);
}

}  // namespace

std::vector<Function> date_functions() {
  using enum Takes;
  return {
      extract_function<TimeField::Year>(
          "extract_year year td_year_of_calendar yearnumber_of_calendar"),
      extract_function<TimeField::Month>(
          "extract_month month td_month_of_year monthnumber_of_year"),
      extract_function<TimeField::Day>(
          "extract_day day dayofmonth td_day_of_month daynumber_of_month"),
      extract_function<TimeField::Hour>("extract_hour hour"),
      extract_function<TimeField::Minute>("extract_minute minute"),
      extract_function<TimeField::Second>("extract_second second"),
      {"extract_timezone_hour", {Any}, returns(kInteger), zone_field},
      {"extract_timezone_minute", {Any}, returns(kInteger), zone_field},
      {"interval_between", {Any, Any, Any}, type_difference, difference, kCanFail},
      {"add_months", {DateOrTimestamp, Integer}, like_first, add_calendar_months, kCanFail},
      {"oadd_months", {DateOrTimestamp, Integer}, like_first, add_months_keeping_end, kCanFail},
      {"last_day", {DateOrTimestamp}, like_first, move_to_last_day},
      {"next_day", {DateOrTimestamp, UnpaddedText}, like_first, next_day, kCanFail},
      {"months_between",
       {DateOrTimestamp, DateOrTimestamp},
       type_months_between,
       per_row<months_between>()},
  };
}

}  // namespace ampsim::expr
