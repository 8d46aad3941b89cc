#include "expr/values/convert_number.hpp"

#include <charconv>
#include <cmath>

#include "core/kernel.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/parse_number.hpp"
#include "expr/values/unchecked_arithmetic.hpp"

namespace ampsim::expr {
namespace {

template <class Element>
AMPSIM_KERNEL void divide_to_floats(const Element* values, double unit, double* __restrict results,
                                    size_t count) {
  for (size_t row = 0; row < count; ++row) results[row] = static_cast<double>(values[row]) / unit;
}

bool converts_exactly_to_float(const Vector& values) {
  return values.layout() != Layout::Int128 && values.range().min >= -kLargestExactFloat &&
         values.range().max <= kLargestExactFloat;
}

Vector exact_to_float(const Vector& values, int scale) {
  if (scale == 0) return values.in_layout(Layout::Float);
  Buffer<double> results(values.size());
  const Vector measured = converts_exactly_to_float(values) ? values : values.with_tight_range();
  if (converts_exactly_to_float(measured)) {
    measured.visit_narrow([&](const auto* elements) {
      divide_to_floats(elements, static_cast<double>(kPowersOfTen[scale]), results.data(),
                       results.size());
    });
  } else {
    const Buffer<Int128> numbers = values.elements<Int128>();
    for (size_t row = 0; row < values.size(); ++row)
      results[row] = decimal_to_float(numbers[row], scale);
  }
  return Vector(results).with_nulls(values.nulls());
}

std::optional<Int128> float_to_exact(double number, const Type& to, Rounding rounding) {
  if (to.id == TypeId::Number) {
    // Through its shortest text, or a long scale would show the binary fraction's noise.
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.begin(), text.end(), number).ptr;
    Int128 result = 0;
    if (parse_exact({text.data(), end}, to, rounding, result) != Problem::None) return {};
    return result;
  }
  const long double scaled = number * static_cast<long double>(kPowersOfTen[to.scale]);
  if (std::abs(scaled) > static_cast<long double>(kPowersOfTen[kMaxDecimalDigits])) return {};
  if (to.is_integer()) return static_cast<Int128>(number);
  return static_cast<Int128>(rounding == Rounding::HalfToEven ? std::rint(scaled)
                                                              : std::round(scaled));
}

std::optional<Int128> rescale(Int128 number, int shift, const Type& to, Rounding rounding) {
  if (shift >= 0) return combine_checked(Operation::Multiply, number, kPowersOfTen[shift]);
  if (to.is_integer()) return number / kPowersOfTen[-shift];
  return shifted_quotient(number, 0, kPowersOfTen[-shift], rounding);
}

template <class Element, class Convert>
Converted convert_checked(const Vector& values, const Type& to, Convert convert) {
  const Limits limits = limits_of(to);
  const Buffer<Element> elements = values.elements<Element>();
  return convert_rows<Int128>(values.size(), values.nulls(), [&](size_t row, Int128& result) {
    const std::optional<Int128> number = convert(elements[row]);
    result = number.value_or(0);
    return number && limits.contain(result) ? Problem::None : Problem::Overflow;
  });
}

}  // namespace

Converted convert_number(const Vector& values, const Type& from, const Type& to,
                         Rounding rounding) {
  if (to.id == TypeId::Float) return {exact_to_float(values, from.scale)};
  if (from.id == TypeId::Float) {
    return convert_checked<double>(
        values, to, [&](double number) { return float_to_exact(number, to, rounding); });
  }
  const int shift = to.scale - from.scale;
  if (shift >= 0) {
    if (const auto scaled = transform_unchecked(values, kPowersOfTen[shift], 0, limits_of(to))) {
      return {scaled->with_nulls(values.nulls())};
    }
  }
  return convert_checked<Int128>(
      values, to, [&](Int128 number) { return rescale(number, shift, to, rounding); });
}

}  // namespace ampsim::expr
