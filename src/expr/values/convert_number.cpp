#include "expr/values/convert_number.hpp"

#include <bit>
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

// Flags the rows whose product is too large, or so near a tie that its last bits would decide.
AMPSIM_KERNEL void round_floats(const double* numbers, double unit, bool truncates,
                                int64_t* __restrict results, uint8_t* __restrict unsure,
                                size_t count) {
  constexpr double kLargest = 0x1p40;
  constexpr double kNearlyHalf = 0.5 - 0x1p-12;
  // Adding this leaves the nearest integer in a double's low bits.
  constexpr double kShift = 0x1.8p52;
  for (size_t row = 0; row < count; ++row) {
    const double scaled = numbers[row] * unit;
    const double shifted = scaled + kShift;
    const double nearest = shifted - kShift;
    const int64_t overshoot = std::abs(nearest) > std::abs(scaled) ? (scaled < 0 ? -1 : 1) : 0;
    results[row] =
        static_cast<int64_t>(std::bit_cast<uint64_t>(shifted) - std::bit_cast<uint64_t>(kShift) -
                             (truncates ? overshoot : 0));
    const double doubt = truncates ? 0 : std::abs(scaled - nearest);
    const bool is_large = std::abs(scaled) >= kLargest;
    const bool is_near_tie = doubt >= kNearlyHalf;
    unsure[row] = is_large | is_near_tie;
  }
}

// Absent where the general conversion is needed.
std::optional<Vector> convert_in_64_bits(const Vector& values, const Type& from, const Type& to,
                                         Rounding rounding) {
  constexpr int kMostDigits = 15;
  const int digits = std::abs(to.scale - from.scale);
  if (digits > kMostDigits) return {};
  const auto unit = static_cast<int64_t>(kPowersOfTen[digits]);
  Buffer<int64_t> results(values.size());
  if (from.id == TypeId::Float && to.id != TypeId::Number) {
    Flags unsure(values.size());
    round_floats(values.data<double>(), static_cast<double>(unit), to.is_integer(), results.data(),
                 unsure.data(), results.size());
    for (const uint32_t row : rows_with_flag(unsure.data(), unsure.size())) {
      const std::optional<Int128> exact = float_to_exact(values.data<double>()[row], to, rounding);
      if (!exact || !kLimitsOf64Bits.contain(*exact)) return {};
      results[row] = static_cast<int64_t>(*exact);
    }
  } else if (to.scale < from.scale && has_room_for_digits(values, 0)) {
    const Buffer<int64_t> numbers = values.elements<int64_t>();
    const bool truncates = to.is_integer();
    std::transform(numbers.begin(), numbers.end(), results.begin(), [&](int64_t number) {
      return truncates ? number / unit : rounded_quotient(number, unit, rounding);
    });
  } else {
    return {};
  }
  const Vector measured = Vector(results).with_tight_range();
  if (!limits_of(to).contain(Limits{measured.range().min, measured.range().max})) return {};
  return measured.with_nulls(values.nulls());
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
  if (from.id == TypeId::Float || to.scale < from.scale) {
    if (const auto converted = convert_in_64_bits(values, from, to, rounding)) return {*converted};
  }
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
