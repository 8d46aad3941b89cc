#include "expr/values/parse_time.hpp"

#include "expr/values/calendar.hpp"

namespace ampsim::expr {
namespace {

std::optional<int64_t> take_date(TextCursor& cursor) {
  CivilDate date{};
  if (!cursor.take_number(date.year, 4, 4)) {
    if (!cursor.take_number(date.year, 2, 2) || !cursor.rest().starts_with('/')) return {};
    date.year += kDefaultCentury;
  }
  const char separator = cursor.rest().starts_with('/') ? '/' : '-';
  const bool complete = cursor.take(separator) && cursor.take_number(date.month, 2, 2) &&
                        cursor.take(separator) && cursor.take_number(date.day, 2, 2);
  if (!complete || !is_valid(date)) return {};
  return days_of(date);
}

// Reads to the end. A zone can take the result outside the day.
std::optional<int64_t> take_time(TextCursor& cursor) {
  int hour = 0;
  int minute = 0;
  int second = 0;
  const bool complete = cursor.take_number(hour, 2, 2) && cursor.take(':') &&
                        cursor.take_number(minute, 2, 2) && cursor.take(':') &&
                        cursor.take_number(second, 2, 2);
  std::optional<int64_t> time = time_from_fields(hour, minute, second);
  if (!complete || !time) return {};
  if (cursor.take('.')) *time += take_fraction(cursor);
  cursor.skip_blanks();
  if (cursor.at_end()) return time;
  const std::optional<int64_t> zone = take_zone(cursor);
  if (!zone || !cursor.at_end()) return {};
  return *time - *zone;
}

}  // namespace

int64_t take_fraction(TextCursor& cursor) {
  int64_t micros = 0;
  int64_t unit = kMicrosPerSecond;
  for (const char digit : cursor.take_digits(kMaxSecondDigits))
    micros += (unit /= 10) * (digit - '0');
  return micros;
}

std::optional<int64_t> take_zone(TextCursor& cursor) {
  if (cursor.take('Z')) return 0;
  const int sign = cursor.take_sign();
  int hours = 0;
  int minutes = 0;
  const bool complete = sign != 0 && cursor.take_number(hours, 2, 2) && cursor.take(':') &&
                        cursor.take_number(minutes, 2, 2);
  if (!complete || hours > kMaxZoneHours || minutes > 59) return {};
  return sign * (hours * kMicrosPerHour + minutes * kMicrosPerMinute);
}

std::optional<int64_t> time_from_fields(int hour, int minute, int second) {
  if (hour > 23 || minute > 59 || second > 59) return {};
  return hour * kMicrosPerHour + minute * kMicrosPerMinute + second * kMicrosPerSecond;
}

char separator_before(TimeField field) {
  if (field == TimeField::Month) return '-';
  return field == TimeField::Hour ? ' ' : ':';
}

std::optional<int64_t> parse_date(std::string_view text) {
  TextCursor cursor(trim_blanks(text));
  const std::optional<int64_t> date = take_date(cursor);
  return cursor.at_end() ? date : std::nullopt;
}

std::optional<int64_t> parse_time(std::string_view text) {
  TextCursor cursor(trim_blanks(text));
  const std::optional<int64_t> time = take_time(cursor);
  if (!time) return {};
  return time_of(*time);
}

std::optional<int64_t> parse_timestamp(std::string_view text) {
  TextCursor cursor(trim_blanks(text));
  const std::optional<int64_t> date = take_date(cursor);
  if (!date) return {};
  if (cursor.at_end()) return *date * kMicrosPerDay;
  if (!cursor.take(' ') && !cursor.take('T')) return {};
  const std::optional<int64_t> time = take_time(cursor);
  if (!time) return {};
  return *date * kMicrosPerDay + *time;
}

std::optional<int64_t> parse_interval(std::string_view text, const Type& type) {
  TextCursor cursor(trim_blanks(text));
  const bool negative = cursor.take_sign() < 0;
  int number = 0;
  if (!cursor.take_number(number, 1, 7)) return {};
  int64_t total = number * unit_of(type.first_field);
  for (TimeField field = type.first_field; field < type.last_field;) {
    const int64_t larger_unit = unit_of(field);
    field = static_cast<TimeField>(static_cast<int>(field) + 1);
    if (!cursor.take(separator_before(field)) || !cursor.take_number(number, 1, 2)) return {};
    if (number * unit_of(field) >= larger_unit) return {};
    total += number * unit_of(field);
  }
  if (type.last_field == TimeField::Second && cursor.take('.')) total += take_fraction(cursor);
  if (!cursor.at_end()) return {};
  return negative ? -total : total;
}

}  // namespace ampsim::expr
