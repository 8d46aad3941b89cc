#include <bit>

#include "core/text.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/calendar.hpp"

// A date's place in weeks, months, quarters and years, as Sys_Calendar counts them.
namespace ampsim::expr {
namespace {

constexpr int32_t kCalendarStart = days_of({1900, 1, 1});

// From the date on which one starts to that on which the next does.
struct Period {
  int32_t start;
  int32_t next;
  int32_t middle;  // ROUND goes up from here on.
};

Period months_around(int32_t date, int months) {
  const CivilDate civil = civil_of(date);
  const int first = civil.month - (civil.month - 1) % months;
  const int32_t middle =
      months == 12 ? days_of({civil.year, 7, 1}) : days_of({civil.year, first + months / 2, 16});
  return {days_of({civil.year, first, 1}),
          last_day_of_month(days_of({civil.year, first + months - 1, 1})) + 1, middle};
}

Period week_around(int32_t date, int first_weekday) {
  const int32_t start = date - (weekday_of(date) + 7 - first_weekday) % 7;
  return {start, start + 7, start + 4};
}

Period year_of(int32_t date) {
  return months_around(date, 12);
}
Period quarter_of(int32_t date) {
  return months_around(date, 3);
}
Period month_of(int32_t date) {
  return months_around(date, 1);
}
Period week_of(int32_t date) {
  return week_around(date, 0);
}
Period iso_week_of(int32_t date) {
  return week_around(date, 1);
}
Period week_from_new_year(int32_t date) {
  return week_around(date, weekday_of(year_of(date).start));
}
Period week_from_first(int32_t date) {
  return week_around(date, weekday_of(month_of(date).start));
}

// The first full week from Sunday is 1, and any days before it are week 0.
int weeks_since(int32_t start, int32_t date) {
  return static_cast<int>(floor_divide(week_of(date).start - start, 7)) + 1;
}

int day_of_week(int32_t date) {
  return weekday_of(date) + 1;
}
int day_of_calendar(int32_t date) {
  return date - kCalendarStart + 1;
}
int weekday_of_month(int32_t date) {
  return (civil_of(date).day + 6) / 7;
}
int week_of_month(int32_t date) {
  return weeks_since(month_of(date).start, date);
}
int week_of_year(int32_t date) {
  return weeks_since(year_of(date).start, date);
}
int week_of_calendar(int32_t date) {
  return weeks_since(kCalendarStart, date);
}
int month_of_quarter(int32_t date) {
  return (civil_of(date).month - 1) % 3 + 1;
}
int month_of_calendar(int32_t date) {
  return 12 * (civil_of(date).year - 1900) + civil_of(date).month;
}
int quarter_of_year(int32_t date) {
  return (civil_of(date).month + 2) / 3;
}
int quarter_of_calendar(int32_t date) {
  return 4 * (civil_of(date).year - 1900) + quarter_of_year(date);
}

int week_number(int32_t date, std::optional<std::string_view> calendar) {
  if (!calendar || same_name(*calendar, "Teradata")) return week_of_year(date);
  if (!same_name(*calendar, "ISO")) {
    fail(ErrorCode::NotSupported, "The calendar '{}' is not supported: use 'Teradata' or 'ISO'.",
         *calendar);
  }
  const int32_t thursday = iso_thursday_of(date);
  return (day_of_year(thursday) + 6) / 7;
}

template <int (*kNumber)(int32_t)>
Function number_function(std::string_view names) {
  return {names, {Takes::Date}, returns(kInteger), per_row<kNumber>()};
}

template <Period (*kPeriod)(int32_t)>
int32_t first_day(int32_t date) {
  return kPeriod(date).start;
}

template <Period (*kPeriod)(int32_t)>
int32_t last_day(int32_t date) {
  return kPeriod(date).next - 1;
}

template <int kWeekday>
int32_t latest_weekday(int32_t date) {
  return week_around(date, kWeekday).start;
}

Vector move_dates(const Call& call, int32_t (*move)(int32_t)) {
  return map_rows(call, [&](int32_t date) { return move(date); });
}

template <int32_t (*kMove)(int32_t)>
Function date_function(std::string_view names) {
  return {names,
          {Takes::Date},
          returns(kDate),
          [](const Call& call) { return move_dates(call, kMove); },
          kCanFail};
}

// What TRUNC and ROUND go to: a period of days, or else a fixed length of time.
struct Unit {
  std::string_view spellings;
  Period (*period)(int32_t);
  int64_t length = kMicrosPerDay;
};

constexpr Unit kUnits[] = {
    {" DD DDD J ", nullptr},
    {" YEAR SYEAR YYYY SYYYY YYY YY Y ", year_of},
    {" Q ", quarter_of},
    {" MONTH MON MM RM ", month_of},
    {" DAY DY D ", week_of},
    {" IW ", iso_week_of},
    {" WW ", week_from_new_year},
    {" W ", week_from_first},
    {" HH HH12 HH24 ", nullptr, kMicrosPerHour},
    {" MI ", nullptr, kMicrosPerMinute},
};

const Unit& unit_in(const Expression& call) {
  if (call.arguments.size() < 2) return kUnits[0];
  const std::string& name = constant_argument(call, 1).text();
  for (const Unit& unit : kUnits) {
    if (unit.spellings.find(" " + to_upper(name) + " ") != unit.spellings.npos) return unit;
  }
  fail(ErrorCode::BadArgument,
       "'{}' is not a unit of TRUNC or ROUND, such as 'YEAR', 'Q', 'MM' or 'IW'.", name);
}

Expression type_date_rounding(Expression call) {
  convert_in_place(call.arguments[0], kFinestTimestamp);
  call.type = unit_in(call).length == kMicrosPerDay ? kDate : Type{TypeId::Timestamp};
  return call;
}

PreparedKernel prepare_date_rounding(const Expression& call) {
  const auto unit = unit_in(call);
  const bool nearest = call.is_call("round_date");
  // Many timestamps share a day. Each day has one place to be remembered in.
  constexpr size_t kRememberedDays = 4096;
  std::vector<std::pair<int32_t, int32_t>> rounded_days;
  return [=](const Call& values) mutable {
    const size_t places = std::min(std::bit_ceil(2 * values.rows), kRememberedDays);
    if (rounded_days.size() < places) rounded_days.assign(places, {INT32_MIN, 0});
    return map_rows(values, [&](int64_t moment) -> int64_t {
      if (unit.period != nullptr) {
        const int32_t date = date_of(moment);
        auto& [day, rounded] = rounded_days[date & (rounded_days.size() - 1)];
        if (std::exchange(day, date) == date) return rounded;
        const Period period = unit.period(date);
        return rounded = nearest && date >= period.middle ? period.next : period.start;
      }
      const int64_t units = floor_divide(moment + (nearest ? unit.length / 2 : 0), unit.length);
      return values.type.id == TypeId::Date ? units : units * unit.length;
    });
  };
}

}  // namespace

std::vector<Function> calendar_functions() {
  using enum Takes;
  return {
      {"trunc_date",
       {DateOrTimestamp, optional(UnpaddedText)},
       type_date_rounding,
       prepare_date_rounding,
       kCanFail},
      {"round_date",
       {DateOrTimestamp, optional(UnpaddedText)},
       type_date_rounding,
       prepare_date_rounding,
       kCanFail},
      number_function<day_of_week>("td_day_of_week daynumber_of_week dayofweek"),
      number_function<day_of_year>("td_day_of_year daynumber_of_year"),
      number_function<day_of_calendar>("td_day_of_calendar daynumber_of_calendar"),
      number_function<weekday_of_month>("td_weekday_of_month dayoccurrence_of_month"),
      number_function<week_of_month>("td_week_of_month weeknumber_of_month"),
      number_function<week_of_year>("td_week_of_year week"),
      number_function<week_of_calendar>("td_week_of_calendar weeknumber_of_calendar"),
      number_function<month_of_quarter>("td_month_of_quarter monthnumber_of_quarter"),
      number_function<month_of_calendar>("td_month_of_calendar monthnumber_of_calendar"),
      number_function<quarter_of_year>("td_quarter_of_year quarternumber_of_year"),
      number_function<quarter_of_calendar>("td_quarter_of_calendar quarternumber_of_calendar"),
      {"weeknumber_of_year",
       {Date, optional(UnpaddedText)},
       returns(kInteger),
       per_row<week_number>(),
       kCanFail},
      date_function<first_day<year_of>>("td_year_begin"),
      date_function<last_day<year_of>>("td_year_end"),
      date_function<first_day<quarter_of>>("td_quarter_begin"),
      date_function<last_day<quarter_of>>("td_quarter_end"),
      date_function<first_day<month_of>>("td_month_begin"),
      date_function<last_day<month_of>>("td_month_end"),
      date_function<first_day<week_of>>("td_week_begin td_sunday"),
      date_function<last_day<week_of>>("td_week_end"),
      date_function<latest_weekday<1>>("td_monday"),
      date_function<latest_weekday<2>>("td_tuesday"),
      date_function<latest_weekday<3>>("td_wednesday"),
      date_function<latest_weekday<4>>("td_thursday"),
      date_function<latest_weekday<5>>("td_friday"),
      date_function<latest_weekday<6>>("td_saturday"),
  };
}

}  // namespace ampsim::expr
