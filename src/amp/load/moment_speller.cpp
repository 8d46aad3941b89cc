#include "amp/load/moment_speller.hpp"

#include <algorithm>

#include "amp/load/written_date.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/parse_time.hpp"

namespace ampsim::amp {
namespace {

using plans::DateOrder;

constexpr size_t kIsoDateLength = 10;

bool starts_with_iso_date(std::string_view text) {
  return text.size() >= kIsoDateLength && text[4] == '-' && text[7] == '-' &&
         expr::is_digit(text[5]);
}

bool is_iso_time(std::string_view text) {
  constexpr size_t kWhole = 8;
  if (text.size() < kWhole || text[2] != ':' || text[5] != ':') return false;
  if (text.size() == kWhole) return true;
  return text[kWhole] == '.' && text.size() <= kWhole + 1 + expr::kMaxSecondDigits &&
         std::all_of(text.begin() + kWhole + 1, text.end(), expr::is_digit);
}

// A FORMAT that begins with the year says nothing about dates that end with it.
DateOrder order_of_format(std::string_view format) {
  const std::string phrase = to_upper(format);
  const size_t day = phrase.find("DD");
  const size_t month = phrase.find("MM");
  if (std::max(day, month) >= phrase.find('Y')) return DateOrder::Unknown;
  return day < month ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

// Z, UTC, +01, +0100 or +01:00, as microseconds east of UTC.
std::optional<int64_t> take_any_zone(expr::TextCursor& cursor) {
  if (cursor.at_end() || cursor.take("UTC")) return 0;
  expr::TextCursor compact = cursor;
  if (const std::optional<int64_t> zone = expr::take_zone(cursor)) return zone;
  const int sign = compact.take_sign();
  int hours = 0;
  int minutes = 0;
  if (sign == 0 || !compact.take_number(hours, 2, 2) || hours > expr::kMaxZoneHours) return {};
  compact.take_number(minutes, 2, 2);
  cursor = compact;
  const std::optional<int64_t> offset = expr::time_from_fields(hours, minutes, 0);
  return offset ? std::optional(sign * *offset) : std::nullopt;
}

// H:MI[:SS[.f]] [AM|PM] [zone], to the end of the text. A zone can take it outside the day.
Spelling take_clock_time(expr::TextCursor& cursor, int64_t& time) {
  int hour = 0;
  int minute = 0;
  int second = 0;
  int64_t fraction = 0;
  if (!cursor.take_number(hour, 1, 2) || !cursor.take(':') || !cursor.take_number(minute, 2, 2)) {
    return Spelling::Unknown;
  }
  if (cursor.take(':')) {
    if (!cursor.take_number(second, 2, 2)) return Spelling::Unknown;
    if (cursor.take('.') || cursor.take(',')) fraction = expr::take_fraction(cursor);
    while (cursor.take('0')) continue;
  }
  cursor.skip_blanks();
  if (const bool afternoon = cursor.take("PM"); afternoon || cursor.take("AM")) {
    if (hour < 1 || hour > 12) return Spelling::Impossible;
    hour = hour % 12 + (afternoon ? 12 : 0);
  }
  cursor.skip_blanks();
  const std::optional<int64_t> zone = take_any_zone(cursor);
  if (!zone || !cursor.at_end()) return Spelling::Unknown;
  const std::optional<int64_t> whole = expr::time_from_fields(hour, minute, second);
  if (!whole) return Spelling::Impossible;
  time = *whole + fraction - *zone;
  return Spelling::Clear;
}

}  // namespace

MomentSpeller::MomentSpeller(const plans::InputField& target, const plans::Notation& notation)
    : type_(target.type),
      notation_(notation),
      prefers_pattern_(notation.date_order == DateOrder::Unknown && !notation.first_year) {
  const std::string& format = target.conversion.format;
  if (format.empty()) return;
  pattern_ = expr::DatePattern::of_format(format, type_);
  if (notation.date_order == DateOrder::Unknown) notation_.date_order = order_of_format(format);
}

std::vector<uint32_t> MomentSpeller::find_unusual(std::span<const std::string_view> fields) const {
  std::vector<uint32_t> rows;
  const auto screen = [&](auto is_iso) {
    for (uint32_t row = 0; row < fields.size(); ++row) {
      if (!is_iso(fields[row])) [[unlikely]]
        rows.push_back(row);
    }
  };
  if (type_.id == TypeId::Date) {
    screen([](std::string_view text) {
      return text.size() == kIsoDateLength && starts_with_iso_date(text);
    });
  } else if (type_.id == TypeId::Time) {
    screen(is_iso_time);
  } else {
    screen([](std::string_view text) {
      return text.size() > kIsoDateLength && starts_with_iso_date(text) &&
             is_iso_time(text.substr(kIsoDateLength + 1));
    });
  }
  return rows;
}

Spelling MomentSpeller::read(std::string_view text, int64_t& value) const {
  const auto read_by_pattern = [&] {
    const std::optional<int64_t> parsed = pattern_ ? pattern_->parse(text) : std::nullopt;
    value = parsed.value_or(0);
    return parsed ? Spelling::Clear : Spelling::Unknown;
  };
  Spelling spelling = prefers_pattern_ ? read_by_pattern() : read_freely(text, value);
  if (spelling == Spelling::Unknown) {
    spelling = prefers_pattern_ ? read_freely(text, value) : read_by_pattern();
  }
  if (spelling != Spelling::Clear || type_.id == TypeId::Date) return spelling;
  const bool fits =
      value % expr::resolution_of(type_) == 0 && expr::limits_of(type_).contain(value);
  return fits ? Spelling::Clear : Spelling::Impossible;
}

Spelling MomentSpeller::read_freely(std::string_view text, int64_t& value) const {
  expr::TextCursor cursor(text);
  int64_t time = 0;
  if (type_.id == TypeId::Time) {
    const Spelling spelling = take_clock_time(cursor, time);
    value = expr::time_of(time);
    return spelling;
  }
  int32_t days = 0;
  Spelling spelling = take_written_date(cursor, notation_, days);
  if (spelling == Spelling::Clear && !cursor.at_end()) {
    if (!cursor.take('T') && !cursor.take(':')) cursor.take(',');
    cursor.skip_blanks();
    spelling = take_clock_time(cursor, time);
  }
  if (spelling != Spelling::Clear) return spelling;
  value = type_.id == TypeId::Date ? days : days * expr::kMicrosPerDay + time;
  return type_.id == TypeId::Date && time != 0 ? Spelling::TimeInDate : Spelling::Clear;
}

}  // namespace ampsim::amp
