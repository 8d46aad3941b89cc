#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Writes decimal digits. Each function returns the end of its digits, and may write eight bytes
// past it.
namespace ampsim::expr {

inline constexpr uint32_t kEightDigits = 100'000'000;

// The digits of a number below 10^8, one a byte, the first in the lowest. Each step splits all of a
// word's parts in two, dividing by way of a multiplication.
inline uint64_t spread_digits(uint32_t number) {
  const uint64_t fours = number / 10'000 | uint64_t{number % 10'000} << 32;
  const uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007F0000007F;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return tens | (twos - 10 * tens) << 8;
}

inline char* put_spread_digits(uint64_t spread, int count, char* target) {
  const uint64_t characters = (spread | 0x3030303030303030) >> 8 * (8 - count);
  std::memcpy(target, &characters, sizeof characters);
  return target + count;
}

// Exactly `count` digits, at least one, which must be enough for the number.
inline char* put_fixed_digits(uint64_t number, int count, char* target) {
  if (count > 8) {
    target = put_fixed_digits(number / kEightDigits, count - 8, target);
    return put_spread_digits(spread_digits(number % kEightDigits), 8, target);
  }
  return put_spread_digits(spread_digits(number), count, target);
}

// Without leading zeros.
inline char* put_digits(uint64_t number, char* target) {
  if (number >= kEightDigits) {
    target = put_digits(number / kEightDigits, target);
    return put_spread_digits(spread_digits(number % kEightDigits), 8, target);
  }
  const uint64_t spread = spread_digits(number);
  return put_spread_digits(spread, 8 - std::countr_zero(spread | uint64_t{1} << 56) / 8, target);
}

inline char* put_two_digits(uint32_t number, char* target) {
  target[0] = static_cast<char>('0' + number / 10);
  target[1] = static_cast<char>('0' + number % 10);
  return target + 2;
}

}  // namespace ampsim::expr
