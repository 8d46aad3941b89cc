#include "core/selection.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "core/kernel.hpp"

namespace ampsim {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t kFlagsInWord = sizeof(uint64_t);
using WordPlaces = std::array<uint32_t, kFlagsInWord>;

// For each pattern of eight bits, the places of those that are set.
alignas(sizeof(WordPlaces)) constexpr std::array<WordPlaces, 256> kPlacesOfBits = [] {
  std::array<WordPlaces, 256> table{};
  for (uint32_t pattern = 0; pattern < table.size(); ++pattern) {
    size_t found = 0;
    for (uint32_t place = 0; place < kFlagsInWord; ++place) {
      if ((pattern >> place & 1) != 0) table[pattern][found++] = place;
    }
  }
  return table;
}();

uint64_t word_of_flags(const uint8_t* flags) {
  uint64_t word = 0;
  std::memcpy(&word, flags, sizeof word);
  return word;
}

// Eight rows at a time and without a branch. What is written past the last one found is overwritten
// or falls in the padding. Highway's Compress is ten times slower where there is no AVX-512.
AMPSIM_KERNEL size_t compress_rows(const uint8_t* flags, size_t count, uint8_t wanted,
                                   uint32_t* __restrict rows) {
  constexpr uint64_t kLowBitsToTopByte = 0x0102040810204080;
  const uint32_t inversion = wanted != 0 ? 0 : UINT8_MAX;
  size_t found = 0;
  uint32_t row = 0;
#pragma GCC unroll 4
  for (; row + kFlagsInWord <= count; row += kFlagsInWord) {
    const uint32_t pattern = (word_of_flags(flags + row) * kLowBitsToTopByte >> 56) ^ inversion;
    for (size_t lane = 0; lane < kFlagsInWord; ++lane) {
      rows[found + lane] = row + kPlacesOfBits[pattern][lane];
    }
    found += std::popcount(pattern);
  }
  for (; row < count; ++row) {
    rows[found] = row;
    found += flags[row] == wanted;
  }
  return found;
}

Selection rows_where(const uint8_t* flags, size_t count, uint8_t wanted) {
  Selection rows(count);
  rows.shrink(compress_rows(flags, count, wanted, rows.data()));
  return rows;
}

AMPSIM_KERNEL void count_upwards(uint32_t* rows, uint32_t first, size_t count) {
  for (size_t index = 0; index < count; ++index) rows[index] = first++;
}

AMPSIM_KERNEL size_t sum_flags(const uint8_t* flags, size_t count) {
  size_t sum = 0;
  size_t row = 0;
#pragma GCC unroll 4
  for (; row + kFlagsInWord <= count; row += kFlagsInWord) {
    sum += std::popcount(word_of_flags(flags + row));
  }
  for (; row < count; ++row) sum += flags[row];
  return sum;
}

}  // namespace

Selection consecutive_rows(size_t first, size_t count) {
  Selection rows(count);
  count_upwards(rows.data(), static_cast<uint32_t>(first), count);
  return rows;
}

Selection rows_with_flag(const uint8_t* flags, size_t count) {
  return rows_where(flags, count, 1);
}

Selection rows_without_flag(const uint8_t* flags, size_t count) {
  return rows_where(flags, count, 0);
}

size_t count_flags(const uint8_t* flags, size_t count) {
  return sum_flags(flags, count);
}

}  // namespace ampsim
