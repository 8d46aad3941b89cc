#include "amp/load/written_date.hpp"

#include <span>

#include "expr/values/calendar.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kYearDigits = 4;

// A number, or a month's name.
struct DatePart {
  int number = 0;
  size_t digits = 0;

  bool is_name() const { return digits == 0; }
  bool is_full_year() const { return digits == kYearDigits; }
};
using DateParts = std::array<DatePart, 3>;

// In full or by its first three letters. Gives its position from 1, or 0.
int take_calendar_name(expr::TextCursor& cursor, std::span<const std::string_view> names) {
  if (cursor.at_end() || expr::is_digit(cursor.rest().front())) return 0;
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string_view name = names[index];
    if (cursor.take(name) || (name == "September" && cursor.take("Sept")) ||
        cursor.take(name.substr(0, 3))) {
      return static_cast<int>(index) + 1;
    }
  }
  return 0;
}

std::optional<DatePart> take_date_part(expr::TextCursor& cursor) {
  if (const int month = take_calendar_name(cursor, expr::kMonthNames)) return DatePart{month};
  DatePart part;
  const size_t before = cursor.rest().size();
  if (!cursor.take_number(part.number, 1, kYearDigits)) return {};
  part.digits = before - cursor.rest().size();
  if (part.digits == 3 || !cursor.take_digits().empty()) return {};
  for (const std::string_view ordinal : {"st", "nd", "rd", "th"}) {
    if (cursor.take(ordinal)) break;
  }
  return part;
}

void skip_date_separator(expr::TextCursor& cursor) {
  for (const char separator : {'-', '/', '.', ','}) {
    if (cursor.take(separator)) break;
  }
  cursor.skip_blanks();
}

// Eight digits. No month is 19 or 20, so those in its place begin a year.
std::optional<DateParts> take_compact_date(expr::TextCursor& cursor) {
  constexpr int kLeastYear = 1300;  // An earlier one could be a day and a month.
  expr::TextCursor ahead = cursor;
  int number = 0;
  if (!ahead.take_number(number, 8, 8) || !ahead.take_digits().empty()) return {};
  const int front = number / 10'000;
  const int back = number % 10'000;
  const bool ends_with_year = back / 100 == 19 || back / 100 == 20;
  if (!ends_with_year && front < kLeastYear) return {};
  cursor = ahead;
  if (ends_with_year) return DateParts{{{front / 100, 2}, {front % 100, 2}, {back, kYearDigits}}};
  return DateParts{{{front, kYearDigits}, {back / 100, 2}, {back % 100, 2}}};
}

std::optional<DateParts> take_date_parts(expr::TextCursor& cursor) {
  if (take_calendar_name(cursor, expr::kDayNames) > 0) skip_date_separator(cursor);
  if (const std::optional<DateParts> compact = take_compact_date(cursor)) return compact;
  DateParts parts;
  for (size_t index = 0; index < parts.size(); ++index) {
    if (index > 0) skip_date_separator(cursor);
    const std::optional<DatePart> part = take_date_part(cursor);
    if (!part) return {};
    parts[index] = *part;
  }
  return parts;
}

// What the date shows by itself goes before what is said of the file, except where numbers above
// 12 contradict that: they mean that it was said wrongly.
plans::DateOrder order_of_parts(const DateParts& parts, plans::DateOrder stated) {
  using plans::DateOrder;
  if (parts[0].is_full_year()) return DateOrder::YearFirst;
  if (parts[0].is_name()) return DateOrder::MonthFirst;
  if (!parts[2].is_full_year()) {
    return parts[1].is_name() && stated == DateOrder::MonthFirst ? DateOrder::DayFirst : stated;
  }
  if (parts[1].is_name()) return DateOrder::DayFirst;
  if (stated == DateOrder::DayFirst || stated == DateOrder::MonthFirst) return stated;
  if (parts[0].number > 12 || parts[0].number == parts[1].number) return DateOrder::DayFirst;
  return parts[1].number > 12 ? DateOrder::MonthFirst : DateOrder::Unknown;
}

}  // namespace

Spelling take_written_date(expr::TextCursor& cursor, const plans::Notation& notation,
                           int32_t& days) {
  std::optional<DateParts> parts = take_date_parts(cursor);
  if (!parts) return Spelling::Unknown;
  auto& [year, month, day] = *parts;
  switch (order_of_parts(*parts, notation.date_order)) {
    case plans::DateOrder::Unknown: return Spelling::AmbiguousDate;
    case plans::DateOrder::YearFirst: break;
    case plans::DateOrder::MonthFirst: std::swap(year, month); [[fallthrough]];
    case plans::DateOrder::DayFirst: std::swap(year, day);
  }
  if (year.digits < 2 || day.is_name() || day.is_full_year() || month.is_full_year()) {
    return Spelling::Unknown;
  }
  if (!year.is_full_year()) {
    if (!notation.first_year) return Spelling::ShortYear;
    const auto first = static_cast<int>(*notation.first_year);
    year.number = first + static_cast<int>(expr::floor_remainder(year.number - first, 100));
  }
  const expr::CivilDate date{year.number, month.number, day.number};
  if (!expr::is_valid(date)) return Spelling::Impossible;
  days = expr::days_of(date);
  return Spelling::Clear;
}

}  // namespace ampsim::amp
