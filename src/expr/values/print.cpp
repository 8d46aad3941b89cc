#include "expr/values/print.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/batch.hpp"
#include "core/error.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/digits.hpp"
#include "expr/values/parse_time.hpp"

namespace ampsim::expr {
namespace {

// Any number, time or interval fits.
constexpr size_t kLongestField = 48;
constexpr int kMostNarrowScale = 18;

// Each of these writes one value's text and returns its end.

char* put_float(double number, char* text) {
  // Adding zero turns -0 into 0.
  return std::to_chars(text, text + kLongestField, number + 0.0).ptr;
}

char* without_needless_zeros(char* end) {
  while (end[-1] == '0') --end;
  return end[-1] == '.' ? end - 1 : end;
}

inline char* put_narrow_number(int64_t number, const Type& type, char* text) {
  *text = '-';
  text += number < 0;
  const uint64_t size = number < 0 ? -static_cast<uint64_t>(number) : number;
  if (type.scale == 0) return put_digits(size, text);
  const auto unit = static_cast<uint64_t>(kPowersOfTen[type.scale]);
  text = put_digits(size / unit, text);
  *text++ = '.';
  text = put_fixed_digits(size % unit, type.scale, text);
  return type.id == TypeId::Number ? without_needless_zeros(text) : text;
}

char* put_wide_number(Int128 number, const Type& type, char* text) {
  if (number < 0) *text++ = '-';
  char* const end = fmt::format_to(text, "{:0{}}", magnitude_of(number), type.scale + 1);
  if (type.scale == 0) return end;
  char* const point = end - type.scale;
  std::copy_backward(point, end, end + 1);
  *point = '.';
  return type.id == TypeId::Number ? without_needless_zeros(end + 1) : end + 1;
}

inline char* put_date(int32_t days, char* text) {
  const CivilDate date = civil_of(days);
  text = put_two_digits(date.year % 100, put_two_digits(date.year / 100, text));
  *text++ = '-';
  text = put_two_digits(date.month, text);
  *text++ = '-';
  return put_two_digits(date.day, text);
}

char* put_fraction(int64_t micros, const Type& type, char* text) {
  if (type.scale == 0) return text;
  *text++ = '.';
  put_fixed_digits(micros % kMicrosPerSecond, kMaxSecondDigits, text);
  return text + type.scale;
}

inline char* put_time(int64_t time, const Type& type, char* text) {
  const auto seconds = static_cast<uint32_t>(time / kMicrosPerSecond);
  text = put_two_digits(seconds / 3600, text);
  *text++ = ':';
  text = put_two_digits(seconds / 60 % 60, text);
  *text++ = ':';
  text = put_fraction(time, type, put_two_digits(seconds % 60, text));
  return type.with_time_zone ? std::copy_n("+00:00", 6, text) : text;
}

char* put_timestamp(int64_t timestamp, const Type& type, char* text) {
  text = put_date(date_of(timestamp), text);
  *text++ = ' ';
  return put_time(time_of(timestamp), type, text);
}

char* put_interval(int64_t interval, const Type& type, char* text) {
  if (interval < 0) *text++ = '-';
  int64_t rest = std::abs(interval);
  text = put_digits(rest / unit_of(type.first_field), text);
  for (TimeField field = type.first_field; field < type.last_field;) {
    rest %= unit_of(field);
    field = static_cast<TimeField>(static_cast<int>(field) + 1);
    *text++ = separator_before(field);
    text = put_two_digits(rest / unit_of(field), text);
  }
  return type.last_field == TimeField::Second ? put_fraction(rest, type, text) : text;
}

// A NULL gets the empty text.
template <class Element, class Put>
Vector print_elements(const Vector& values, Put put) {
  const Buffer<Element> elements = values.elements<Element>();
  Buffer<uint32_t> offsets(elements.size() + 1);
  GrowingBuffer<char> bytes;
  offsets[0] = 0;
  for (size_t first = 0; first < elements.size(); first += kBatchRows) {
    const size_t last = std::min(first + kBatchRows, elements.size());
    char* end = bytes.extend((last - first) * kLongestField);
    const char* const start = bytes.data();
    for (size_t row = first; row < last; ++row) {
      if (!values.is_null(row)) end = put(elements[row], end);
      offsets[row + 1] = static_cast<uint32_t>(end - start);
    }
    bytes.shrink(end - start);
    if (bytes.size() > UINT32_MAX) {
      fail(ErrorCode::LimitExceeded, "One column's values take more than 4 GiB as text.");
    }
  }
  // The room to spare is not kept, since whole results are held as text.
  Buffer<char> fitted(bytes.size());
  std::copy_n(bytes.data(), bytes.size(), fitted.data());
  const TextPool::Traits traits{.ascii = true};
  return Vector::of_text(std::make_shared<const TextPool>(offsets, fitted, traits))
      .with_nulls(values.nulls());
}

template <class Element, auto kPut>
Vector print_of_type(const Vector& values, const Type& type) {
  return print_elements<Element>(
      values, [type](Element value, char* text) { return kPut(value, type, text); });
}

Vector print_hex(const Vector& values) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const TextReader bytes(values);
  TextPoolBuilder pool;
  for (size_t row = 0; row < values.size(); ++row) {
    char* next = pool.extend(2 * bytes[row].size());
    for (const char byte : bytes[row]) {
      *next++ = kDigits[(byte >> 4) & 15];
      *next++ = kDigits[byte & 15];
    }
    pool.end_entry();
  }
  return Vector::of_text(pool.finish()).with_nulls(values.nulls());
}

}  // namespace

Vector print_column(const Vector& values, const Type& type) {
  if (type.is_character()) return values;
  if (type.is_binary()) return print_hex(values);
  switch (type.id) {
    case TypeId::Float:
      return print_elements<double>(
          values, [](double number, char* text) { return put_float(number, text); });
    case TypeId::Date:
      return print_elements<int32_t>(values,
                                     [](int32_t days, char* text) { return put_date(days, text); });
    case TypeId::Time: return print_of_type<int64_t, put_time>(values, type);
    case TypeId::Timestamp: return print_of_type<int64_t, put_timestamp>(values, type);
    case TypeId::Interval: return print_of_type<int64_t, put_interval>(values, type);
    default: break;
  }
  return values.layout() == Layout::Int128 || type.scale > kMostNarrowScale
             ? print_of_type<Int128, put_wide_number>(values, type)
             : print_of_type<int64_t, put_narrow_number>(values, type);
}

std::string print_value(const Value& value, const Type& type) {
  if (value.is_null()) return "NULL";
  return print_column(Vector::repeat(value, type.representation(), 1), type).value(0).text();
}

}  // namespace ampsim::expr
