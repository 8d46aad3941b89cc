#include "expr/values/parse.hpp"

#include <charconv>

#include "expr/values/calendar.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/date_pattern.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/number_picture.hpp"
#include "expr/values/parse_number.hpp"
#include "expr/values/parse_time.hpp"

namespace ampsim::expr {
namespace {

using Fields = std::span<const std::string_view>;

constexpr int kDigitsOf64Bits = 18;

// Nearly every number in a file is [-]digits[.digits] and needs no rounding.
inline bool parse_plain_number(std::string_view text, int scale, int64_t& result) {
  if (text.empty() || text.size() + scale > kDigitsOf64Bits) return false;
  const bool negative = text.front() == '-';
  const char* const first = text.data() + negative;
  const char* const end = text.data() + text.size();
  const char* next = first;
  int64_t number = 0;
  for (; next < end && is_digit(*next); ++next) number = 10 * number + (*next - '0');
  if (next == first) return false;
  if (next < end) {
    scale -= static_cast<int>(end - next - 1);
    if (*next != '.' || scale < 0) return false;
    for (++next; next < end && is_digit(*next); ++next) number = 10 * number + (*next - '0');
    if (next < end) return false;
  }
  number *= static_cast<int64_t>(kPowersOfTen[scale]);
  result = negative ? -number : number;
  return true;
}

template <class Element>
Converted parse_exact_column(Fields fields, const Flags& nulls, const Type& type,
                             Rounding rounding) {
  const Limits limits = limits_of(type);
  const auto least = static_cast<Element>(limits.min);
  const auto greatest = static_cast<Element>(limits.max);
  const int scale = type.scale;
  return convert_rows<Element>(fields.size(), nulls, [&](size_t row, Element& result) {
    if (int64_t plain = 0; parse_plain_number(fields[row], scale, plain)) [[likely]] {
      result = plain;
      return result >= least && result <= greatest ? Problem::None : Problem::Overflow;
    }
    Int128 number = 0;
    const Problem problem = parse_exact(fields[row], type, rounding, number);
    result = static_cast<Element>(number);
    return problem == Problem::None && !limits.contain(number) ? Problem::Overflow : problem;
  });
}

Converted parse_numbers(Fields fields, const Flags& nulls, const Type& type, Rounding rounding) {
  if (type.id == TypeId::Float) {
    return convert_rows<double>(fields.size(), nulls, [&](size_t row, double& result) {
      return parse_float(fields[row], result);
    });
  }
  return kLimitsOf64Bits.contain(limits_of(type))
             ? parse_exact_column<int64_t>(fields, nulls, type, rounding)
             : parse_exact_column<Int128>(fields, nulls, type, rounding);
}

Converted parse_pictured_numbers(Fields fields, const Flags& nulls, const Type& type,
                                 const CastOptions& options) {
  const NumberPicture picture(options.format, type);
  TextPoolBuilder stripped;
  for (size_t row = 0; row < fields.size(); ++row) {
    stripped.add(nulls.empty() || nulls[row] == 0 ? picture.strip(fields[row]) : "");
  }
  std::vector<std::string_view> plain(fields.size());
  for (size_t row = 0; row < fields.size(); ++row) plain[row] = stripped[row];
  return parse_numbers(plain, nulls, type, options.rounding);
}

inline bool parse_iso_date(std::string_view text, int32_t& result) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return false;
  bool all_digits = true;
  const auto pair = [&](size_t at) {
    all_digits &= is_digit(text[at]) && is_digit(text[at + 1]);
    return 10 * (text[at] - '0') + (text[at + 1] - '0');
  };
  const CivilDate date{100 * pair(0) + pair(2), pair(5), pair(8)};
  if (!all_digits || !is_valid(date)) return false;
  result = days_of(date);
  return true;
}

// YYYY-MM-DD HH:MI:SS, with up to six more digits. That is nearly every timestamp.
inline bool parse_iso_timestamp(std::string_view text, int64_t& result) {
  constexpr size_t kPoint = 19;
  int32_t date = 0;
  if (text.size() < kPoint || text.size() > kPoint + 1 + kMaxSecondDigits || text[10] != ' ' ||
      text[13] != ':' || text[16] != ':' || !parse_iso_date(text.substr(0, 10), date)) {
    return false;
  }
  bool is_valid = text.size() == kPoint || text[kPoint] == '.';
  const auto field = [&](size_t at, int limit) {
    const int number = 10 * (text[at] - '0') + (text[at + 1] - '0');
    is_valid &= is_digit(text[at]) && is_digit(text[at + 1]) && number < limit;
    return number;
  };
  int64_t micros = (field(11, 24) * 60 + field(14, 60)) * 60 + field(17, 60);
  for (size_t at = kPoint + 1; at <= kPoint + kMaxSecondDigits; ++at) {
    const char digit = at < text.size() ? text[at] : '0';
    is_valid &= is_digit(digit);
    micros = 10 * micros + (digit - '0');
  }
  result = date * kMicrosPerDay + micros;
  return is_valid;
}

// Beside a FORMAT the standard spelling is understood too, but not YY/MM/DD: that would misread
// '31/02/24' as 1931 where the FORMAT says that the day comes first.
bool may_be_standard(std::string_view text, std::string_view format) {
  return format.empty() || trim_blanks(text).find('/') != 2;
}

Converted parse_dates(Fields fields, const Flags& nulls, std::string_view format) {
  return convert_rows<int32_t>(fields.size(), nulls, [&](size_t row, int32_t& result) {
    if (parse_iso_date(fields[row], result)) [[likely]]
      return Problem::None;
    if (!may_be_standard(fields[row], format)) return Problem::InvalidDate;
    const std::optional<int64_t> date = parse_date(fields[row]);
    result = static_cast<int32_t>(date.value_or(0));
    return date ? Problem::None : Problem::InvalidDate;
  });
}

Problem invalid(const Type& type) {
  switch (type.id) {
    case TypeId::Date: return Problem::InvalidDate;
    case TypeId::Time: return Problem::InvalidTime;
    case TypeId::Timestamp: return Problem::InvalidTimestamp;
    default: return Problem::InvalidInterval;
  }
}

Converted parse_moments(Fields fields, const Flags& nulls, const Type& type,
                        std::string_view format) {
  std::optional<DatePattern> pattern;
  if (!format.empty() && type.id != TypeId::Interval)
    pattern = DatePattern::of_format(format, type);
  const auto parse = [&](std::string_view text) {
    if (int64_t plain = 0;
        type.id == TypeId::Timestamp && !pattern && parse_iso_timestamp(text, plain)) {
      return std::optional(plain);
    }
    if (const auto moment = pattern ? pattern->parse(text) : std::nullopt) return moment;
    if (!may_be_standard(text, format)) return std::optional<int64_t>();
    if (type.id == TypeId::Interval) return parse_interval(text, type);
    if (type.id == TypeId::Date) return parse_date(text);
    return type.id == TypeId::Time ? parse_time(text) : parse_timestamp(text);
  };
  const Limits limits = limits_of(type);
  const int64_t resolution = type.id == TypeId::Date ? 1 : resolution_of(type);
  return convert_rows<int64_t>(fields.size(), nulls, [&](size_t row, int64_t& result) {
    const std::optional<int64_t> moment = parse(fields[row]);
    if (!moment || *moment % resolution != 0) return invalid(type);
    result = *moment;
    if (limits.contain(result)) return Problem::None;
    return type.id == TypeId::Interval ? Problem::IntervalOverflow : invalid(type);
  });
}

Problem decode_hex(std::string_view digits, const Type& type, std::string& bytes) {
  bytes.assign((digits.size() + 1) / 2, '\0');
  for (size_t index = 0; index < digits.size(); ++index) {
    int nibble = 0;
    if (std::from_chars(&digits[index], &digits[index] + 1, nibble, 16).ec != std::errc()) {
      return Problem::BadCharacter;
    }
    bytes[index / 2] = static_cast<char>(bytes[index / 2] | nibble << (index % 2 == 0 ? 4 : 0));
  }
  if (bytes.size() > type.length) return Problem::TooLong;
  if (type.id == TypeId::Byte) bytes.resize(type.length);
  return Problem::None;
}

Converted parse_strings(Fields fields, const Flags& nulls, const Type& type,
                        Truncation truncation) {
  std::string bytes;
  return convert_to_text(fields.size(), nulls, [&](size_t row, std::string_view& result) {
    result = fields[row];
    if (type.is_character()) return fit_text(result, type, truncation, false);
    const Problem problem = decode_hex(trim_blanks(result), type, bytes);
    result = bytes;
    return problem;
  });
}

}  // namespace

Converted parse_column(Fields fields, const Flags& nulls, const Type& type,
                       const CastOptions& options) {
  if (type.is_numeric()) {
    return options.format.empty() ? parse_numbers(fields, nulls, type, options.rounding)
                                  : parse_pictured_numbers(fields, nulls, type, options);
  }
  if (type.representation() == Representation::Text) {
    return parse_strings(fields, nulls, type, options.truncation);
  }
  const bool standard = options.format.empty() || same_name(options.format, "YYYY-MM-DD");
  if (type.id == TypeId::Date && standard) return parse_dates(fields, nulls, options.format);
  return parse_moments(fields, nulls, type, options.format);
}

Value parse_value(std::string_view text, const Type& type) {
  const Converted converted = parse_column({&text, 1}, {}, type);
  if (!converted.problems.empty()) throw error_for(converted.problems[0], text, type);
  return converted.values.value(0);
}

Problem fit_text(std::string_view& text, const Type& type, Truncation truncation,
                 bool known_ascii) {
  if (text.size() > type.length) {
    const std::string_view kept = first_characters(text, type.length);
    if (truncation == Truncation::Fail && trim_trailing_blanks(text).size() > kept.size()) {
      return Problem::TooLong;
    }
    text = kept;
  }
  if (type.id == TypeId::Char) text = trim_trailing_blanks(text);
  if (known_ascii || is_ascii(text)) return Problem::None;
  const bool translatable = is_valid_utf8(text) && (type.unicode || is_latin(text));
  return translatable ? Problem::None : Problem::Untranslatable;
}

}  // namespace ampsim::expr
