#include "expr/values/format.hpp"

#include <charconv>

#include "expr/values/calendar.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/date_pattern.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/number_picture.hpp"
#include "expr/values/print.hpp"
#include "expr/values/problem.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

// NUMBER's default: as few characters as show the value.
constexpr std::string_view kShortestNumber = "FN9";
constexpr uint32_t kShortestNumberWidth = kMaxDecimalDigits + 3;

enum class Style : uint8_t { Characters, Number, ShortestNumber, Moment, DateAsNumber, Interval };

Style style_of(const Type& type, std::string_view phrase) {
  if (type.representation() == Representation::Text) return Style::Characters;
  if (type.id == TypeId::Interval) return Style::Interval;
  if (type.is_numeric() || type.id == TypeId::Boolean) {
    return same_name(phrase, kShortestNumber) ? Style::ShortestNumber : Style::Number;
  }
  return type.id == TypeId::Date && phrase.starts_with('9') ? Style::DateAsNumber : Style::Moment;
}

// 'X(10)' or 'XXX'
uint32_t characters_in(std::string_view phrase, const Type& type) {
  uint32_t width = 0;
  for (TextCursor cursor(phrase); !cursor.at_end();) {
    int count = 1;
    const bool valid = cursor.take('X') &&
                       (!cursor.take('(') || (cursor.take_number(count, 1, 6) && cursor.take(')')));
    if (!valid)
      fail(ErrorCode::BadFormat, "Invalid FORMAT string '{}' for {}.", phrase, type.name());
    width += count;
  }
  return width;
}

uint32_t interval_width(const Type& type) {
  const int later_fields = static_cast<int>(type.last_field) - static_cast<int>(type.first_field);
  const int fraction = type.last_field == TimeField::Second && type.scale > 0 ? type.scale + 1 : 0;
  return 1 + type.precision + 3 * later_fields + fraction;
}

// Calls `print(row, text)` for the rows that are not NULL.
template <class Print>
Vector print_rows(const Vector& values, Print print) {
  std::string text;
  const auto convert = [&](size_t row, std::string_view& result) {
    print(row, text);
    result = text;
    return Problem::None;
  };
  return convert_to_text(values.size(), values.nulls(), convert).values;
}

Vector format_numbers(const Vector& values, const Type& type, std::string_view phrase) {
  const NumberPicture picture(phrase, type);
  if (type.id == TypeId::Float) {
    return print_rows(values, [&](size_t row, std::string& text) {
      text = picture.print(values.data<double>()[row]);
    });
  }
  const Buffer<Int128> numbers = values.elements<Int128>();
  return print_rows(values, [&](size_t row, std::string& text) {
    const Int128 number = numbers[row];
    text = picture.print(type.id == TypeId::Date ? date_to_integer(static_cast<int32_t>(number))
                                                 : number);
  });
}

// An integer's default FORMAT only aligns it to the right.
Vector format_integers(const Vector& values, const Type& type) {
  const TextReader printed(print_column(values, type));
  const size_t width = whole_digits(type) + 1;
  TextPoolBuilder aligned;
  for (size_t row = 0; row < values.size(); ++row) {
    const std::string_view digits = printed[row];
    std::memset(aligned.extend(width - std::min(width, digits.size())), ' ', kBufferPadding / 2);
    aligned.add_padded(digits);
  }
  return Vector::of_text(aligned.finish()).with_nulls(values.nulls());
}

// A FLOAT's default FORMAT differs from the standard library's only in its signs and its exponent.
Vector format_floats(const Vector& values) {
  constexpr int kFractionDigits = 14;
  return print_rows(values, [&](size_t row, std::string& text) {
    const double number = values.data<double>()[row];
    std::array<char, 32> plain{};
    const char* const end = std::to_chars(plain.begin(), plain.end(), std::abs(number),
                                          std::chars_format::scientific, kFractionDigits)
                                .ptr;
    const char* const exponent_sign = plain.data() + 3 + kFractionDigits;
    text.assign(1, number < 0 ? '-' : ' ').append(plain.data(), 2 + kFractionDigits);
    text.append(*exponent_sign == '-' ? "E-000" : "E 000");
    std::copy_backward(exponent_sign + 1, end, text.end());
  });
}

Vector format_moments(const Vector& values, const Type& type, std::string_view phrase) {
  const DatePattern pattern = DatePattern::of_format(phrase, type);
  const Buffer<int64_t> moments = values.elements<int64_t>();
  return print_rows(values,
                    [&](size_t row, std::string& text) { pattern.print(moments[row], text); });
}

void drop_needless_zeros(std::string& number) {
  if (number.find('.') == number.npos || number.find('e') != number.npos) return;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  if (number.starts_with("0.") || number.starts_with("-0.")) number.erase(number.find('0'), 1);
}

// The styles that only reshape a value's plain text.
Vector format_printed(const Vector& values, const Type& type, Style style, uint32_t width) {
  const TextReader printed(print_column(values, type));
  return print_rows(values, [&](size_t row, std::string& text) {
    text = first_characters(printed[row], width);
    if (style == Style::Interval) text.insert(0, width - text.size(), ' ');
    if (style == Style::ShortestNumber) drop_needless_zeros(text);
  });
}

}  // namespace

Vector format_column(const Vector& values, const Type& type, std::string_view format) {
  if (format.empty() && type.is_character()) return values;
  if (format.empty() && type.is_integer()) return format_integers(values, type);
  if (format.empty() && type.id == TypeId::Float) return format_floats(values);
  if (format.empty()) return format_column(values, type, default_format(type));
  const Style style = style_of(type, format);
  if (style == Style::Moment) return format_moments(values, type, format);
  if (style == Style::Number || style == Style::DateAsNumber) {
    return format_numbers(values, type, format);
  }
  return format_printed(values, type, style, format_width(type, format));
}

uint32_t format_width(const Type& type, std::string_view format) {
  if (format.empty()) return format_width(type, default_format(type));
  switch (style_of(type, format)) {
    case Style::Characters: return characters_in(format, type);
    case Style::ShortestNumber: return kShortestNumberWidth;
    case Style::Moment: return DatePattern::of_format(format, type).width();
    case Style::Interval: return interval_width(type);
    default: return NumberPicture(format, type).width();
  }
}

std::string default_format(const Type& type) {
  const std::string time =
      fmt::format("HH:MI:SS{}{}", type.scale > 0 ? ".S(F)" : "", type.with_time_zone ? "Z" : "");
  switch (type.id) {
    case TypeId::Boolean: return "9";
    case TypeId::Decimal: return fmt::format("--({}).9({})", whole_digits(type), type.scale);
    case TypeId::Number: return std::string(kShortestNumber);
    case TypeId::Float: return "-9.99999999999999E-999";
    case TypeId::Char:
    case TypeId::VarChar: return fmt::format("X({})", type.length);
    case TypeId::Byte:
    case TypeId::VarByte: return fmt::format("X({})", 2 * type.length);
    case TypeId::Date: return "YY/MM/DD";
    case TypeId::Time: return time;
    case TypeId::Timestamp: return "YYYY-MM-DDB" + time;
    case TypeId::Interval: return fmt::format("X({})", interval_width(type));
    default: return fmt::format("-({})9", whole_digits(type));
  }
}

}  // namespace ampsim::expr
