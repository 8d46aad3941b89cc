#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/vector.hpp"

// Text eight bytes at a time, for hashing, comparing and sorting.
namespace ampsim {

static_assert(std::endian::native == std::endian::little);

inline constexpr size_t kWordBytes = sizeof(uint64_t);
inline constexpr uint64_t kEveryByte = 0x0101010101010101ULL;

// Reads past the end of a string, which a pool's padding allows.
inline uint64_t load_word(const char* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Covers the first `count` bytes of a word, or all of them.
inline uint64_t first_bytes_mask(size_t count) {
  // Two shifts, since one of 64 bits is undefined and a branch on the length is unpredictable.
  const size_t half = 4 * std::min(count, kWordBytes);
  return (uint64_t{1} << half << half) - 1;
}

inline bool is_ascii_word(uint64_t word) {
  return (word & 0x80 * kEveryByte) == 0;
}

// Those of UTF-8 that start no character. The product adds up a 1 for each.
inline size_t continuation_bytes(uint64_t word) {
  return ((word >> 7 & ~word >> 6) & kEveryByte) * kEveryByte >> 56;
}

// Each sum carries into a byte's top bit exactly when the byte has reached the letter.
inline uint64_t ascii_upper_word(uint64_t word) {
  const uint64_t low_bits = word & 0x7F * kEveryByte;
  const uint64_t from_a = low_bits + (0x80 - 'a') * kEveryByte;
  const uint64_t past_z = low_bits + (0x7F - 'z') * kEveryByte;
  return word ^ (from_a & ~past_z & ~word & 0x80 * kEveryByte) >> 2;
}

// Eight bytes of each row from `offset` on, as a number that orders as they do. Letters outside
// ASCII are taken as they are.
Buffer<uint64_t> ordered_words(const Vector& text, size_t offset, Collation collation);

// Reading every string's place first lets the cache misses of scattered rows overlap.
inline Buffer<std::string_view> fetch_strings(const Vector& text) {
  const TextReader reader(text);
  Buffer<std::string_view> strings(text.size());
  for (size_t row = 0; row < text.size(); ++row) strings[row] = reader[row];
  for (const std::string_view string : strings) {
    __builtin_prefetch(string.data());
    __builtin_prefetch(string.data() + string.size());
  }
  return strings;
}

}  // namespace ampsim
