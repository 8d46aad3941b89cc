#include "expr/values/print.hpp"

#include <fmt/format.h>

#include <charconv>

#include "expr/values/calendar.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/parse_time.hpp"
#include "expr/values/problem.hpp"

namespace ampsim::expr {
namespace {

// Builds one value's text at a time in a buffer that any number, time or interval fits.
class FieldPrinter {
 public:
  explicit FieldPrinter(const Type& type) : type_(type) {}

  std::string_view print(double number) {
    // Adding zero turns -0 into 0.
    return {text_.data(), std::to_chars(text_.begin(), text_.end(), number + 0.0).ptr};
  }

  std::string_view print(Int128 value) {
    end_ = text_.data();
    const auto narrow = static_cast<int64_t>(value);
    switch (type_.id) {
      case TypeId::Date: put_date(static_cast<int32_t>(narrow)); break;
      case TypeId::Timestamp:
        put_date(date_of(narrow));
        put(' ');
        put_time(time_of(narrow));
        break;
      case TypeId::Time: put_time(narrow); break;
      case TypeId::Interval: put_interval(narrow); break;
      default: put_exact(value);
    }
    return {text_.data(), end_};
  }

 private:
  void put(char character) { *end_++ = character; }

  void put_fixed(int64_t number, int digits) {
    for (int position = digits - 1; position >= 0; --position, number /= 10) {
      end_[position] = static_cast<char>('0' + number % 10);
    }
    end_ += digits;
  }

  void put_digits(UnsignedInt128 number) {
    end_ = number >> 64 == 0 ? std::to_chars(end_, text_.end(), static_cast<uint64_t>(number)).ptr
                             : fmt::format_to(end_, "{}", number);
  }

  void put_exact(Int128 number) {
    if (number < 0) put('-');
    char* const first = end_;
    put_digits(magnitude_of(number));
    if (type_.scale == 0) return;
    if (const auto zeros = type_.scale + 1 - (end_ - first); zeros > 0) {
      std::copy_backward(first, end_, end_ + zeros);
      std::fill_n(first, zeros, '0');
      end_ += zeros;
    }
    char* const point = end_ - type_.scale;
    std::copy_backward(point, end_, end_ + 1);
    *point = '.';
    ++end_;
    if (type_.id != TypeId::Number) return;
    while (end_[-1] == '0') --end_;
    if (end_[-1] == '.') --end_;
  }

  void put_date(int32_t days) {
    const CivilDate date = civil_of(days);
    put_fixed(date.year, 4);
    put('-');
    put_fixed(date.month, 2);
    put('-');
    put_fixed(date.day, 2);
  }

  void put_fields_after(TimeField field, TimeField last, int64_t value) {
    while (field < last) {
      value %= unit_of(field);
      field = static_cast<TimeField>(static_cast<int>(field) + 1);
      put(separator_before(field));
      put_fixed(value / unit_of(field), 2);
    }
    if (last != TimeField::Second || type_.scale == 0) return;
    put('.');
    put_fixed(value % kMicrosPerSecond / resolution_of(type_), type_.scale);
  }

  void put_time(int64_t time) {
    put_fixed(time / kMicrosPerHour, 2);
    put_fields_after(TimeField::Hour, TimeField::Second, time);
    if (type_.with_time_zone) end_ = std::copy_n("+00:00", 6, end_);
  }

  void put_interval(int64_t value) {
    if (value < 0) put('-');
    put_digits(std::abs(value) / unit_of(type_.first_field));
    put_fields_after(type_.first_field, type_.last_field, std::abs(value));
  }

  Type type_;
  std::array<char, 64> text_{};
  char* end_ = nullptr;
};

template <class Element>
Vector print_elements(const Vector& values, const Type& type) {
  FieldPrinter printer(type);
  const Buffer<Element> elements = values.elements<Element>();
  return convert_to_text(values.size(), values.nulls(),
                         [&](size_t row, std::string_view& result) {
                           result = printer.print(elements[row]);
                           return Problem::None;
                         })
      .values;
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
  return type.id == TypeId::Float ? print_elements<double>(values, type)
                                  : print_elements<Int128>(values, type);
}

std::string print_value(const Value& value, const Type& type) {
  if (value.is_null()) return "NULL";
  return print_column(Vector::repeat(value, type.representation(), 1), type).value(0).text();
}

}  // namespace ampsim::expr
