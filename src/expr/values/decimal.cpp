#include "expr/values/decimal.hpp"

#include <algorithm>

namespace ampsim::expr {
namespace {

constexpr UnsignedInt128 kTooLarge = kPowersOfTen[kMaxDecimalDigits];

// The magnitude quotient + remainder / divisor, which can be multiplied without losing a digit.
class MixedNumber {
 public:
  MixedNumber(UnsignedInt128 dividend, UnsignedInt128 divisor) : divisor_(divisor) {
    add_quotient(dividend);
  }

  void multiply(UnsignedInt128 factor) {
    if (__builtin_mul_overflow(quotient_, factor, &quotient_) || quotient_ >= kTooLarge) {
      quotient_ = kTooLarge;
    } else if (UnsignedInt128 rest = 0; !__builtin_mul_overflow(remainder_, factor, &rest)) {
      add_quotient(rest);
    } else {
      multiply_remainder_by_bits(factor);
    }
  }

  std::optional<Int128> rounded(bool negative, Rounding rounding) const {
    const UnsignedInt128 lacking = divisor_ - remainder_;
    const bool tie_goes_up = rounding == Rounding::HalfAwayFromZero || quotient_ % 2 == 1;
    const UnsignedInt128 result =
        quotient_ + (remainder_ > lacking || (remainder_ == lacking && tie_goes_up));
    if (result >= kTooLarge) return {};
    return negative ? -static_cast<Int128>(result) : static_cast<Int128>(result);
  }

 private:
  void add_quotient(UnsignedInt128 dividend) {
    const bool narrow = (dividend | divisor_) >> 64 == 0;
    const UnsignedInt128 whole =
        narrow ? static_cast<uint64_t>(dividend) / static_cast<uint64_t>(divisor_)
               : dividend / divisor_;
    quotient_ += whole;
    remainder_ = dividend - whole * divisor_;
  }

  // Long multiplication that reduces at every step, so nothing exceeds twice the divisor.
  void multiply_remainder_by_bits(UnsignedInt128 factor) {
    UnsignedInt128 carried = 0;
    UnsignedInt128 rest = 0;
    const auto add = [&](UnsignedInt128 amount) {
      rest += amount;
      if (rest < divisor_) return;
      rest -= divisor_;
      ++carried;
    };
    for (int bit = 127; bit >= 0; --bit) {
      carried *= 2;
      add(rest);
      if (((factor >> bit) & 1) != 0) add(remainder_);
    }
    quotient_ += carried;
    remainder_ = rest;
  }

  UnsignedInt128 divisor_;
  UnsignedInt128 quotient_ = 0;
  UnsignedInt128 remainder_ = 0;
};

}  // namespace

std::optional<Int128> shifted_quotient(Int128 dividend, int shift, Int128 divisor,
                                       Rounding rounding) {
  MixedNumber number(magnitude_of(dividend), magnitude_of(divisor));
  for (; shift > 0; shift -= kMaxDecimalDigits) {
    number.multiply(kPowersOfTen[std::min(shift, kMaxDecimalDigits)]);
  }
  return number.rounded((dividend < 0) != (divisor < 0), rounding);
}

std::optional<Int128> shifted_product(Int128 left, Int128 right, int shift, Rounding rounding) {
  MixedNumber number(magnitude_of(left), kPowersOfTen[shift]);
  number.multiply(magnitude_of(right));
  return number.rounded((left < 0) != (right < 0), rounding);
}

bool has_room_for_digits(const Vector& values, int digits) {
  constexpr int kRoomyDigits = 18;
  if (digits > kRoomyDigits) return false;
  const auto fit = [limit = kPowersOfTen[kRoomyDigits - digits]](const Vector& measured) {
    return measured.layout() <= Layout::Int64 && measured.range().min >= -limit &&
           measured.range().max <= limit;
  };
  return fit(values) || (values.layout() <= Layout::Int64 && fit(values.with_tight_range()));
}

double decimal_to_float(Int128 number, int scale) {
  if (magnitude_of(number) <= kLargestExactFloat) {
    return static_cast<double>(number) / static_cast<double>(kPowersOfTen[scale]);
  }
  // Whole and fraction apart, so that trailing zeros cost no precision.
  const Int128 unit = kPowersOfTen[scale];
  const Int128 whole = number / unit;
  return static_cast<double>(static_cast<long double>(whole) +
                             static_cast<long double>(number % unit) / unit);
}

}  // namespace ampsim::expr
