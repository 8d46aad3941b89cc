#include "expr/values/date_pattern.hpp"

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/text_cursor.hpp"

// Reads the two pattern languages. date_pattern_text.cpp applies a pattern.
namespace ampsim::expr {
namespace {

using Field = DatePattern::Field;
using Item = DatePattern::Item;
using Letters = DatePattern::Letters;

constexpr int kLongestName = 9;

struct Spelling {
  std::string_view letters;
  Item item;
};

// In both lists a spelling comes before any that is its prefix.
constexpr Spelling kFormatSpellings[] = {
    {"YYYY", {Field::Year, 4}},
    {"Y4", {Field::Year, 4}},
    {"YY", {Field::ShortYear, 2}},
    {"MMMM", {Field::MonthName, kLongestName, ' ', false}},
    {"M4", {Field::MonthName, kLongestName, ' ', false}},
    {"MMM", {Field::MonthName, 3}},
    {"M3", {Field::MonthName, 3}},
    {"MM", {Field::Month, 2}},
    {"MI", {Field::Minute, 2}},
    {"DDD", {Field::DayOfYear, 3}},
    {"D3", {Field::DayOfYear, 3}},
    {"DD", {Field::Day, 2}},
    {"D", {Field::Literal, 1, '.'}},
    {"EEEE", {Field::WeekdayName, kLongestName, ' ', false}},
    {"E4", {Field::WeekdayName, kLongestName, ' ', false}},
    {"EEE", {Field::WeekdayName, 3}},
    {"E3", {Field::WeekdayName, 3}},
    {"HH", {Field::Hour, 2}},
    {"SS", {Field::Second, 2}},
    {"S(", {Field::Fraction}},
    {"T", {Field::Meridian, 2}},
    {"Z", {Field::Zone, 6}},
    {"B", {Field::Literal, 1, ' '}},
};

constexpr Spelling kModelSpellings[] = {
    {"YYYY", {Field::Year, 4}},
    {"RRRR", {Field::Year, 4}},
    {"YY", {Field::ShortYear, 2}},
    {"RR", {Field::NearYear, 2}},
    {"IYYY", {Field::IsoYear, 4}},
    {"IW", {Field::IsoWeek, 2}},
    {"Q", {Field::Quarter, 1}},
    {"MONTH", {Field::MonthName, kLongestName}},
    {"MON", {Field::MonthName, 3}},
    {"MM", {Field::Month, 2}},
    {"MI", {Field::Minute, 2}},
    {"WW", {Field::Week, 2}},
    {"DDD", {Field::DayOfYear, 3}},
    {"DD", {Field::Day, 2}},
    {"DAY", {Field::WeekdayName, kLongestName}},
    {"DY", {Field::WeekdayName, 3}},
    {"D", {Field::Weekday, 1}},
    {"HH24", {Field::Hour, 2}},
    {"HH12", {Field::ClockHour, 2}},
    {"HH", {Field::ClockHour, 2}},
    {"SS", {Field::Second, 2}},
    {"FF", {Field::Fraction}},
    {"AM", {Field::Meridian, 2}},
    {"PM", {Field::Meridian, 2}},
    {"TZH:TZM", {Field::Zone, 6}},
};

[[noreturn]] void fail_pattern(std::string_view pattern, const Type& type) {
  fail(ErrorCode::BadFormat, "Invalid FORMAT string '{}' for {}.", pattern, type.name());
}

std::optional<Item> take_item(TextCursor& cursor, std::span<const Spelling> spellings) {
  for (const Spelling& spelling : spellings) {
    if (cursor.take(spelling.letters)) return spelling.item;
  }
  const char character = cursor.take_byte();
  if (std::string_view(" -/,.:;'_").find(character) == std::string_view::npos) return {};
  return Item{.literal = character};
}

Letters letters_of(std::string_view written) {
  if (written.front() != ascii_upper(written.front())) return Letters::Lower;
  const bool second_is_small = written.size() > 1 && written[1] != ascii_upper(written[1]);
  return second_is_small ? Letters::Capitalised : Letters::Upper;
}

bool suits(Field field, TypeId type) {
  if (field == Field::Literal || type == TypeId::Timestamp) return true;
  return (field >= Field::Hour) == (type == TypeId::Time);
}

// With no digits to show, the point before them goes too.
void add_item(std::vector<Item>& items, const Item& item) {
  if (item.width > 0) {
    items.push_back(item);
  } else if (!items.empty() && items.back().literal == '.') {
    items.pop_back();
  }
}

}  // namespace

DatePattern DatePattern::of_format(std::string_view phrase, const Type& type) {
  DatePattern pattern(type, false);
  for (TextCursor cursor(phrase); !cursor.at_end();) {
    std::optional<Item> item = take_item(cursor, kFormatSpellings);
    if (!item || !suits(item->field, type.id)) fail_pattern(phrase, type);
    if (item->field == Field::Fraction) {
      item->width = type.scale;
      const bool sized = cursor.take('F') || cursor.take_number(item->width, 1, 1);
      if (!sized || !cursor.take(')') || item->width > kMaxSecondDigits) fail_pattern(phrase, type);
    }
    add_item(pattern.items_, *item);
  }
  const auto is_meridian = [](const Item& item) { return item.field == Field::Meridian; };
  if (std::any_of(pattern.items_.begin(), pattern.items_.end(), is_meridian)) {
    for (Item& item : pattern.items_) {
      if (item.field == Field::Hour) item.field = Field::ClockHour;
    }
  }
  return pattern;
}

DatePattern DatePattern::of_model(std::string_view model, const Type& type) {
  DatePattern pattern(type, true);
  bool filled = true;
  for (TextCursor cursor(model); !cursor.at_end();) {
    const Letters letters = letters_of(cursor.rest());
    if (cursor.take("FM")) {
      filled = !filled;
    } else if (cursor.take('"')) {
      while (!cursor.at_end() && !cursor.take('"')) {
        pattern.items_.push_back({.literal = cursor.take_byte()});
      }
    } else if (std::optional<Item> item = take_item(cursor, kModelSpellings)) {
      if (item->field == Field::Fraction && !cursor.take_number(item->width, 1, 1)) {
        item->width = kMaxSecondDigits;
      }
      item->filled = filled || item->field == Field::Fraction;
      item->letters = letters;
      add_item(pattern.items_, *item);
    } else {
      fail_pattern(model, type);
    }
  }
  return pattern;
}

uint32_t DatePattern::width() const {
  uint32_t width = 0;
  for (const Item& item : items_) width += item.width;
  return width;
}

}  // namespace ampsim::expr
