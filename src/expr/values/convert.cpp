#include "expr/values/convert.hpp"

#include <vector>

#include "expr/values/calendar.hpp"
#include "expr/values/convert_number.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/format.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/parse.hpp"
#include "expr/values/print.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

bool is_moment(const Type& type) {
  return type.id == TypeId::Date || type.id == TypeId::Time || type.id == TypeId::Timestamp;
}

bool has_number_form(const Type& type) {
  return type.id == TypeId::Date ||
         (type.id == TypeId::Interval && type.first_field == type.last_field);
}

// The number that stands for a DATE or an interval of one field.
Type number_form(const Type& type) {
  const bool seconds = type.id == TypeId::Interval && type.first_field == TimeField::Second;
  return seconds ? Type::decimal(18, type.scale) : kBigInt;
}

// Calls `Problem convert(int64_t& value)` to change each value in place.
template <class Convert>
Converted convert_held(const Vector& values, Convert convert) {
  const Buffer<int64_t> elements = values.elements<int64_t>();
  return convert_rows<int64_t>(values.size(), values.nulls(), [&](size_t row, int64_t& result) {
    return convert(result = elements[row]);
  });
}

// The second step of a conversion in two, with the problems of both.
Converted with_earlier_problems(const Converted& first, Converted second) {
  for (size_t row = 0; row < first.problems.size(); ++row) {
    if (first.problems[row] != Problem::None) {
      second.reject(row, first.problems[row], first.problems.size());
    }
  }
  return second;
}

Vector to_number_form(const Vector& values, const Type& from) {
  const auto convert = [&](int64_t& value) {
    value = from.id == TypeId::Date ? date_to_integer(static_cast<int32_t>(value))
                                    : value / resolution_of(from);
    return Problem::None;
  };
  return convert_held(values, convert).values;
}

Converted from_number_form(const Vector& numbers, const Type& to) {
  const Limits limits = limits_of(to);
  return convert_held(numbers, [&](int64_t& value) {
    if (to.id == TypeId::Date) {
      const std::optional<int32_t> date = date_from_integer(value);
      value = date.value_or(0);
      return date ? Problem::None : Problem::InvalidDate;
    }
    if (!limits.contain(Int128{value} * resolution_of(to))) return Problem::IntervalOverflow;
    value *= resolution_of(to);
    return Problem::None;
  });
}

Converted convert_interval(const Vector& values, const Type& to) {
  const Limits limits = limits_of(to);
  const int64_t resolution = resolution_of(to);
  return convert_held(values, [&](int64_t& value) {
    value -= value % resolution;
    return limits.contain(value) ? Problem::None : Problem::IntervalOverflow;
  });
}

Converted convert_moment(const Vector& values, const Type& from, const Type& to) {
  if (from.id == TypeId::Timestamp && to.id == TypeId::Date) {
    const Buffer<int64_t> timestamps = values.elements<int64_t>();
    Buffer<int32_t> dates(values.size());
    std::transform(timestamps.begin(), timestamps.end(), dates.begin(), date_of);
    return {Vector(dates).with_tight_range().with_nulls(values.nulls())};
  }
  const int64_t resolution = resolution_of(to);
  return convert_held(values, [&](int64_t& value) {
    if (from.id == TypeId::Date) {
      value *= kMicrosPerDay;
    } else {
      if (to.id == TypeId::Time) value = time_of(value);
      value -= floor_remainder(value, resolution);
    }
    return Problem::None;
  });
}

bool all_have_length(const Vector& text, uint32_t length) {
  const TextReader strings(text);
  bool all = text.pool()->is_ascii();
  for (size_t row = 0; row < text.size() && all; ++row) all = strings[row].size() == length;
  return all;
}

bool all_fit_unchanged(const Vector& text, const Type& to) {
  const TextReader strings(text);
  bool all = text.pool()->is_ascii();
  for (size_t row = 0; row < text.size() && all; ++row) {
    const std::string_view string = strings[row];
    all = string.size() <= to.length && (to.id == TypeId::VarChar || !string.ends_with(' '));
  }
  return all;
}

// A CHAR takes its padding with it into a VARCHAR.
Converted convert_text(const Vector& text, const Type& from, const Type& to,
                       const CastOptions& options, bool left_align) {
  const bool pads = from.id == TypeId::Char && to.id == TypeId::VarChar;
  if (!left_align && (!pads || all_have_length(text, from.length)) && all_fit_unchanged(text, to)) {
    return {text};
  }
  const TextReader strings(text);
  const bool ascii = text.pool()->is_ascii();
  std::string padded;
  return convert_to_text(text.size(), text.nulls(), [&](size_t row, std::string_view& result) {
    result = left_align ? trim_blanks(strings[row]) : strings[row];
    if (pads) {
      const size_t length = ascii ? result.size() : count_characters(result);
      result = padded.assign(result).append(std::max<size_t>(from.length, length) - length, ' ');
    }
    return fit_text(result, to, options.truncation, ascii);
  });
}

Converted convert_bytes(const Vector& values, const Type& to, Truncation truncation) {
  const TextReader strings(values);
  std::string bytes;
  return convert_to_text(values.size(), values.nulls(), [&](size_t row, std::string_view& result) {
    bytes = strings[row];
    if (truncation == Truncation::Fail && bytes.find_first_not_of('\0', to.length) != bytes.npos) {
      return Problem::TooLong;
    }
    if (to.id == TypeId::Byte || bytes.size() > to.length) bytes.resize(to.length);
    result = bytes;
    return Problem::None;
  });
}

// A DECIMAL's default FORMAT shows 0.50 as .50.
Vector without_lone_zeros(const Vector& numbers) {
  const TextReader printed(numbers);
  TextPoolBuilder shown;
  for (size_t row = 0; row < numbers.size(); ++row) {
    std::string_view text = printed[row];
    if (text.starts_with("-0")) {
      shown.append("-");
      text.remove_prefix(1);
    }
    shown.add_padded(text.substr(text.starts_with('0') ? 1 : 0));
  }
  return Vector::of_text(shown.finish()).with_nulls(numbers.nulls());
}

Converted convert_to_characters(const Vector& values, const Type& from, const Type& to,
                                const CastOptions& options) {
  if (from.is_character()) return convert_text(values, from, to, options, false);
  const bool left_align = options.is_explicit && from.is_numeric();
  const bool is_time = from.id == TypeId::Time || from.id == TypeId::Timestamp;
  if (options.format.empty() && (is_time || (left_align && from.is_integer()))) {
    return convert_text(print_column(values, from), from, to, options, false);
  }
  if (options.format.empty() && left_align && from.id == TypeId::Decimal && from.scale > 0) {
    return convert_text(without_lone_zeros(print_column(values, from)), from, to, options, false);
  }
  return convert_text(format_column(values, from, options.format), from, to, options, left_align);
}

Converted convert_from_characters(const Vector& text, const Type& to, const CastOptions& options) {
  const TextReader strings(text);
  std::vector<std::string_view> fields(text.size());
  for (size_t row = 0; row < text.size(); ++row) fields[row] = strings[row];
  return parse_column(fields, text.nulls(), to, options);
}

}  // namespace

bool is_convertible(const Type& from, const Type& to) {
  if (from.is_binary() || to.is_binary()) return from.is_binary() && to.is_binary();
  if (from.id == TypeId::Boolean || to.id == TypeId::Boolean)
    return from.id == to.id || to.is_numeric();
  if (from.is_character() || to.is_character()) return true;
  if (from.is_numeric()) return to.is_numeric() || has_number_form(to);
  if (to.is_numeric()) return has_number_form(from);
  if (is_moment(from) && is_moment(to)) {
    return from.id == to.id || from.id == TypeId::Timestamp ||
           (from.id == TypeId::Date && to.id == TypeId::Timestamp);
  }
  return from.id == to.id && counts_months(from) == counts_months(to);
}

bool keeps_held_value(const Type& from, const Type& to) {
  if (from.representation() != to.representation()) return false;
  if (from.representation() == Representation::Text) {
    if (from.id == TypeId::Byte)
      return from.length == to.length || (to.id == TypeId::VarByte && from.length < to.length);
    return from.id == to.id && from.length <= to.length && (to.unicode || !from.unicode);
  }
  if (from.id == TypeId::Float) return true;
  if (!limits_of(to).contain(limits_of(from))) return false;
  if (from.is_numeric() && to.is_numeric()) return from.scale == to.scale;
  if (from.id != to.id) return false;
  if (from.id == TypeId::Interval && counts_months(from) != counts_months(to)) return false;
  return resolution_of(from) % resolution_of(to) == 0;
}

bool conversion_can_fail(const Type& from, const Type& to, const CastOptions& options) {
  if (options.null_on_failure || keeps_held_value(from, to)) return false;
  if (to.is_character()) {
    if (from.unicode && !to.unicode) return true;
    return options.truncation == Truncation::Fail && format_width(from, options.format) > to.length;
  }
  if (from.is_numeric() && to.is_numeric()) {
    if (to.id == TypeId::Float) return false;
    // Rounding can carry into a new digit.
    const int needed = whole_digits(from) + (to.scale < from.scale);
    return from.id == TypeId::Float || to.is_integer() || needed > whole_digits(to);
  }
  return !is_moment(from) || !is_moment(to);
}

Converted convert(const Vector& values, const Type& from, const Type& to,
                  const CastOptions& options) {
  if (keeps_held_value(from, to)) return {values};
  if (to.is_character()) return convert_to_characters(values, from, to, options);
  if (from.is_character()) return convert_from_characters(values, to, options);
  if (to.is_binary()) return convert_bytes(values, to, options.truncation);
  if (to.is_numeric() && has_number_form(from)) {
    return convert_number(to_number_form(values, from), number_form(from), to, options.rounding);
  }
  if (to.is_numeric()) return convert_number(values, from, to, options.rounding);
  if (from.is_numeric()) {
    const Converted numbers = convert_number(values, from, number_form(to), options.rounding);
    return with_earlier_problems(numbers, from_number_form(numbers.values, to));
  }
  return to.id == TypeId::Interval ? convert_interval(values, to)
                                   : convert_moment(values, from, to);
}

Vector cast_column(const Vector& values, const Type& from, const Type& to,
                   const CastOptions& options) {
  const Converted converted = convert(values, from, to, options);
  for (size_t row = 0; row < converted.problems.size() && !options.null_on_failure; ++row) {
    if (converted.problems[row] == Problem::None) continue;
    throw error_for(converted.problems[row], print_value(values.value(row), from), to,
                    options.target_column);
  }
  return converted.values;
}

}  // namespace ampsim::expr
