#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/type.hpp"

// The Gregorian calendar from year 1 to 9999. Dates count days from 1970-01-01.
namespace ampsim::expr {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kMicrosPerMinute = 60 * kMicrosPerSecond;
inline constexpr int64_t kMicrosPerHour = 60 * kMicrosPerMinute;
inline constexpr int64_t kMicrosPerDay = 24 * kMicrosPerHour;
inline constexpr int kMaxSecondDigits = 6;
inline constexpr int kMaxIntervalDigits = 4;  // Of the leading field.

inline constexpr Type kFinestTime{.id = TypeId::Time, .scale = kMaxSecondDigits};
inline constexpr Type kFinestTimestamp{.id = TypeId::Timestamp, .scale = kMaxSecondDigits};

inline constexpr std::array<std::string_view, 12> kMonthNames{
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
inline constexpr std::array<std::string_view, 7> kDayNames{
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

struct CivilDate {
  int year;
  int month;
  int day;
};

constexpr int days_in_month(int year, int month) {
  if (month != 2) return 30 + ((month + month / 8) & 1);
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
}

constexpr bool is_valid(CivilDate date) {
  return date.year >= 1 && date.year <= 9999 && date.month >= 1 && date.month <= 12 &&
         date.day >= 1 && date.day <= days_in_month(date.year, date.month);
}

// Both conversions count from 1 March of year 0, which puts the leap day last in its year. Unlike
// std::chrono's they have no branches, so loops over them vectorise.
inline constexpr int32_t kDaysFromYearZero = 719'468;

constexpr int32_t days_of(CivilDate date) {
  const uint32_t early = date.month <= 2;
  const uint32_t year = date.year - early;
  const uint32_t month = date.month + 12 * early - 3;
  const uint32_t days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
  return static_cast<int32_t>(days) + date.day - 1 - kDaysFromYearZero;
}

constexpr CivilDate civil_of(int32_t days) {
  const uint32_t quarter_days = 4 * (static_cast<uint32_t>(days) + kDaysFromYearZero) + 3;
  const uint32_t in_century = (quarter_days % 146'097) | 3;
  const uint32_t year = quarter_days / 146'097 * 100 + in_century / 1461;
  const uint32_t fifth_days = in_century % 1461 / 4 * 5 + 2;
  const uint32_t month = fifth_days / 153;
  const uint32_t early = month >= 10;
  return {static_cast<int>(year + early), static_cast<int>(month + 3 - 12 * early),
          static_cast<int>(fifth_days % 153 / 5 + 1)};
}

inline constexpr int32_t kFirstDate = days_of({1, 1, 1});
inline constexpr int32_t kLastDate = days_of({9999, 12, 31});

constexpr int64_t floor_divide(int64_t number, int64_t divisor) {
  return number / divisor - (number % divisor < 0);
}

constexpr int64_t floor_remainder(int64_t number, int64_t divisor) {
  return number - floor_divide(number, divisor) * divisor;
}

constexpr int32_t date_of(int64_t timestamp) {
  return static_cast<int32_t>(floor_divide(timestamp, kMicrosPerDay));
}

constexpr int64_t time_of(int64_t timestamp) {
  return floor_remainder(timestamp, kMicrosPerDay);
}

// 0 is Sunday.
constexpr int weekday_of(int32_t days) {
  return static_cast<int>(floor_remainder(int64_t{days} + 4, 7));
}

// An ISO week starts on Monday, and belongs to the year of its Thursday.
constexpr int32_t iso_thursday_of(int32_t days) {
  return days - (weekday_of(days) + 6) % 7 + 3;
}

// 1 January is 1.
constexpr int day_of_year(int32_t days) {
  return days - days_of({civil_of(days).year, 1, 1}) + 1;
}

constexpr int32_t last_day_of_month(int32_t days) {
  const CivilDate date = civil_of(days);
  return days - date.day + days_in_month(date.year, date.month);
}

// Teradata's integer form: 1131201 is 2013-12-01.
constexpr int32_t date_to_integer(int32_t days) {
  const CivilDate date = civil_of(days);
  return (date.year - 1900) * 10'000 + date.month * 100 + date.day;
}

constexpr std::optional<int32_t> date_from_integer(int64_t number) {
  if (number != static_cast<int32_t>(number)) return {};
  const auto rest = static_cast<int>(floor_remainder(number, 10'000));
  const CivilDate date{static_cast<int>(floor_divide(number, 10'000)) + 1900, rest / 100,
                       rest % 100};
  if (!is_valid(date)) return {};
  return days_of(date);
}

constexpr bool counts_months(const Type& interval) {
  return interval.first_field <= TimeField::Month;
}

// The held value of one year, one month and so on, in an interval.
constexpr int64_t unit_of(TimeField field) {
  constexpr std::array<int64_t, 6> kUnits{
      12, 1, kMicrosPerDay, kMicrosPerHour, kMicrosPerMinute, kMicrosPerSecond};
  return kUnits[static_cast<int>(field)];
}

// The smallest step between held values of a TIME, TIMESTAMP or INTERVAL.
constexpr int64_t resolution_of(const Type& type) {
  if (type.id == TypeId::Interval && type.last_field != TimeField::Second) {
    return unit_of(type.last_field);
  }
  int64_t step = 1;
  for (int digits = type.scale; digits < kMaxSecondDigits; ++digits) step *= 10;
  return step;
}

}  // namespace ampsim::expr
