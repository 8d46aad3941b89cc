#include <span>

#include "expr/values/calendar.hpp"
#include "expr/values/date_pattern.hpp"
#include "expr/values/digits.hpp"
#include "expr/values/parse_time.hpp"

// Prints and reads text by a DatePattern.
namespace ampsim::expr {
namespace {

using Field = DatePattern::Field;
using Item = DatePattern::Item;
using Letters = DatePattern::Letters;

// TO_DATE reads a two-digit year in this century, where a FORMAT phrase reads it in the last.
constexpr int kModelCentury = 2000;

int64_t number_in(Field field, int32_t days, const CivilDate& date, int64_t time) {
  switch (field) {
    case Field::Year: return date.year;
    case Field::ShortYear:
    case Field::NearYear: return date.year % 100;
    case Field::IsoYear: return civil_of(iso_thursday_of(days)).year;
    case Field::IsoWeek: return (day_of_year(iso_thursday_of(days)) + 6) / 7;
    case Field::Quarter: return (date.month + 2) / 3;
    case Field::Month: return date.month;
    case Field::Week: return (day_of_year(days) + 6) / 7;
    case Field::Day: return date.day;
    case Field::DayOfYear: return day_of_year(days);
    case Field::Weekday: return weekday_of(days) + 1;
    case Field::Hour: return time / kMicrosPerHour;
    case Field::ClockHour: return (time / kMicrosPerHour + 11) % 12 + 1;
    case Field::Minute: return time / kMicrosPerMinute % 60;
    default: return time / kMicrosPerSecond % 60;
  }
}

std::string word_for(const Item& item, std::string_view name) {
  std::string word(name.substr(0, item.width));
  if (item.filled) word.resize(item.width, ' ');
  if (item.letters == Letters::Capitalised) return word;
  return item.letters == Letters::Upper ? to_upper(word) : to_lower(word);
}

char* put_item(const Item& item, int32_t days, const CivilDate& date, int64_t time, char* text) {
  const auto put = [text](std::string_view word) {
    return std::copy(word.begin(), word.end(), text);
  };
  switch (item.field) {
    case Field::Literal: *text = item.literal; return text + 1;
    case Field::MonthName: return put(word_for(item, kMonthNames[date.month - 1]));
    case Field::WeekdayName: return put(word_for(item, kDayNames[weekday_of(days)]));
    case Field::Meridian: return put(word_for(item, time < kMicrosPerDay / 2 ? "AM" : "PM"));
    case Field::Zone: return put("+00:00");
    case Field::Fraction:
      std::fill_n(put_fixed_digits(time % kMicrosPerSecond, kMaxSecondDigits, text),
                  std::max(item.width - kMaxSecondDigits, 0), '0');
      return text + item.width;
    default: break;
  }
  const int64_t number = number_in(item.field, days, date, time);
  if (!item.filled) return put_digits(number, text);
  return item.width == 2 ? put_two_digits(number, text)
                         : put_fixed_digits(number, item.width, text);
}

bool is_punctuation(char character) {
  return std::ispunct(static_cast<uint8_t>(character)) != 0 || character == ' ';
}

// Collects the fields of one text.
class MomentReader {
 public:
  MomentReader(std::string_view text, bool lenient)
      : cursor_(trim_blanks(text)), lenient_(lenient) {}

  bool take(const Item& item) {
    // A model lets the text stop before its time of day.
    if (lenient_ && cursor_.at_end())
      return item.field == Field::Literal || item.field >= Field::Hour;
    int ignored = 0;
    switch (item.field) {
      case Field::Literal: return take_literal(item.literal);
      case Field::Year: return take_number(item, date_.year);
      case Field::ShortYear:
        century_ = lenient_ ? kModelCentury : kDefaultCentury;
        return take_number(item, date_.year);
      case Field::NearYear: {
        const bool taken = take_number(item, date_.year);
        century_ = date_.year < 50 ? kModelCentury : kDefaultCentury;
        return taken;
      }
      case Field::IsoYear:
      case Field::IsoWeek: return false;  // They can be printed, but do not make a date.
      case Field::Month: return take_number(item, date_.month);
      case Field::MonthName: return take_name(item, kMonthNames, date_.month);
      case Field::Day: return take_number(item, date_.day);
      case Field::DayOfYear: return take_number(item, day_of_year_);
      case Field::WeekdayName: return take_name(item, kDayNames, ignored);
      case Field::Hour: return take_number(item, hour_);
      case Field::ClockHour: return take_number(item, hour_) && hour_ >= 1 && hour_ <= 12;
      case Field::Minute: return take_number(item, minute_);
      case Field::Second: return take_number(item, second_);
      case Field::Fraction: adjustment_ += take_fraction(cursor_); return true;
      case Field::Meridian: return take_name(item, kMeridians, meridian_);
      case Field::Zone: {
        const std::optional<int64_t> zone = take_zone(cursor_);
        adjustment_ -= zone.value_or(0);
        return zone.has_value();
      }
      default: return take_number(item, ignored);
    }
  }

  std::optional<int64_t> timestamp() const {
    const CivilDate date{century_ + date_.year, date_.month, date_.day};
    const int hour = meridian_ == 0 ? hour_ : hour_ % 12 + 12 * (meridian_ - 1);
    const std::optional<int64_t> time = time_from_fields(hour, minute_, second_);
    if (!cursor_.at_end() || !is_valid(date) || !time) return {};
    const int32_t days = days_of(date) + day_of_year_ - 1;
    if (civil_of(days).year != date.year) return {};
    return days * kMicrosPerDay + *time + adjustment_;
  }

 private:
  static constexpr std::array<std::string_view, 2> kMeridians{"AM", "PM"};

  bool take_literal(char literal) {
    if (!lenient_ || !is_punctuation(literal)) return cursor_.take(literal);
    if (is_punctuation(cursor_.rest().front())) cursor_.take_byte();
    cursor_.skip_blanks();
    return true;
  }

  bool take_number(const Item& item, int& number) {
    return cursor_.take_number(number, lenient_ ? 1 : item.width, item.width);
  }

  bool take_name(const Item& item, std::span<const std::string_view> names, int& number) {
    for (size_t index = 0; index < names.size(); ++index) {
      const std::string_view name = names[index];
      const bool found = lenient_ ? cursor_.take(name) || cursor_.take(name.substr(0, 3))
                                  : cursor_.take(name.substr(0, item.width));
      if (!found) continue;
      number = static_cast<int>(index) + 1;
      return true;
    }
    return false;
  }

  TextCursor cursor_;
  bool lenient_;
  CivilDate date_{1970, 1, 1};
  int century_ = 0;
  int day_of_year_ = 1;
  int hour_ = 0;
  int minute_ = 0;
  int second_ = 0;
  int meridian_ = 0;
  int64_t adjustment_ = 0;
};

}  // namespace

void DatePattern::print(int64_t value, std::string& text) const {
  const int64_t timestamp = type_ == TypeId::Date ? value * kMicrosPerDay : value;
  const int32_t days = date_of(timestamp);
  const CivilDate date = civil_of(days);
  const int64_t time = time_of(timestamp);
  // Digits are written a word at a time.
  text.resize(width() + 2 * sizeof(uint64_t));
  char* end = text.data();
  for (const Item& item : items_) end = put_item(item, days, date, time, end);
  text.resize(end - text.data());
}

std::optional<int64_t> DatePattern::parse(std::string_view text) const {
  if (trim_blanks(text).empty()) return {};
  MomentReader reader(text, lenient_);
  for (const Item& item : items_) {
    if (!reader.take(item)) return {};
  }
  const std::optional<int64_t> timestamp = reader.timestamp();
  if (!timestamp || type_ == TypeId::Timestamp) return timestamp;
  return type_ == TypeId::Date ? date_of(*timestamp) : time_of(*timestamp);
}

}  // namespace ampsim::expr
