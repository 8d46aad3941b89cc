#pragma once

#include <array>
#include <optional>

#include "core/vector.hpp"
#include "expr/values/cast_options.hpp"

// Arithmetic on single exact numbers, held as integers scaled by a power of ten.
namespace ampsim::expr {

inline constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxDecimalDigits + 1> powers{1};
  for (size_t digits = 1; digits < powers.size(); ++digits)
    powers[digits] = 10 * powers[digits - 1];
  return powers;
}();

// Every integer up to this one is a FLOAT.
inline constexpr int64_t kLargestExactFloat = int64_t{1} << 53;

inline UnsignedInt128 magnitude_of(Int128 number) {
  return number < 0 ? -static_cast<UnsignedInt128>(number) : number;
}

// dividend * 10^shift / divisor, and left * right / 10^shift. Both are exact before their one
// rounding, however large the steps between, and absent past 38 digits. The divisor is not 0.
std::optional<Int128> shifted_quotient(Int128 dividend, int shift, Int128 divisor,
                                       Rounding rounding);
std::optional<Int128> shifted_product(Int128 left, Int128 right, int shift, Rounding rounding);

// dividend / divisor, rounded. Neither is the least 64-bit integer, and the divisor is not 0.
inline int64_t rounded_quotient(int64_t dividend, int64_t divisor, Rounding rounding) {
  const uint64_t size = std::abs(divisor);
  const uint64_t whole = std::abs(dividend) / size;
  const uint64_t tie_goes_up = (rounding == Rounding::HalfAwayFromZero) | (whole & 1);
  const auto quotient =
      static_cast<int64_t>(whole + (2 * (std::abs(dividend) % size) + tie_goes_up > size));
  return (dividend ^ divisor) < 0 ? -quotient : quotient;
}

// Whether every value still fits 64 bits with room to spare once it is multiplied by 10^digits.
bool has_room_for_digits(const Vector& values, int digits);

double decimal_to_float(Int128 number, int scale);

}  // namespace ampsim::expr
