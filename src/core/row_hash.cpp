#include "core/row_hash.hpp"

#include <bit>

#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "core/text.hpp"

namespace ampsim {
namespace {

constexpr uint64_t kHighBits = 0x8080808080808080ULL;
// Clearing this bit of every byte makes ASCII letters of either case alike.
constexpr uint64_t kCaseBits = 0x2020202020202020ULL;
// The text of this many rows stays in the nearest cache.
constexpr size_t kPartRows = 256;

// The last 1 to 8 bytes of a string, without reading past it.
uint64_t last_word(const char* bytes, size_t count) {
  if (count < 4) {
    const auto byte = [&](size_t index) { return uint64_t{static_cast<uint8_t>(bytes[index])}; };
    return byte(0) | byte(count / 2) << 8 | byte(count - 1) << 16;
  }
  uint32_t head = 0;
  uint32_t tail = 0;
  std::memcpy(&head, bytes, sizeof head);
  std::memcpy(&tail, bytes + count - sizeof tail, sizeof tail);
  return uint64_t{tail} << 32 | head;
}

inline uint64_t hash_words(std::string_view text, uint64_t& seen_bits) {
  uint64_t hash = hash_integer(static_cast<int64_t>(text.size()));
  const auto absorb = [&](uint64_t word) {
    seen_bits |= word;
    hash = hash_integer(static_cast<int64_t>(std::rotl(hash, 29) ^ (word & ~kCaseBits)));
  };
  for (; text.size() > sizeof(uint64_t); text.remove_prefix(sizeof(uint64_t))) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    absorb(word);
  }
  absorb(last_word(text.data(), text.size()));
  return hash;
}

template <class Element>
uint64_t hash_number(Element value) {
  return hash_integer(value);
}

uint64_t hash_number(Int128 value) {
  const auto low = static_cast<int64_t>(value);
  const auto beyond = static_cast<int64_t>(value >> 64) ^ (low >> 63);
  return hash_integer(low ^ static_cast<int64_t>(hash_integer(beyond)));
}

uint64_t hash_number(double value) {
  const auto bits = std::bit_cast<uint64_t>(value + 0.0);  // Adding zero turns -0 into 0.
  return hash_integer(static_cast<int64_t>(bits ^ (bits >> 32)));
}

template <class Element>
AMPSIM_KERNEL void hash_numbers(const Element* values, uint64_t* __restrict hashes, size_t count) {
  for (size_t row = 0; row < count; ++row) hashes[row] = hash_number(values[row]);
}

AMPSIM_KERNEL void clear_nulls(const uint8_t* nulls, uint64_t* __restrict hashes, size_t count) {
  for (size_t row = 0; row < count; ++row) hashes[row] &= uint64_t{nulls[row]} - 1;
}

AMPSIM_KERNEL void add_hashes(const uint64_t* hashes, uint64_t* __restrict sums, size_t count) {
  for (size_t row = 0; row < count; ++row) sums[row] += hashes[row];
}

AMPSIM_KERNEL void top_halves(const uint64_t* hashes, uint32_t* __restrict halves, size_t count) {
  for (size_t row = 0; row < count; ++row) halves[row] = static_cast<uint32_t>(hashes[row] >> 32);
}

Buffer<uint64_t> hash_strings(const Vector& text) {
  if (text.pool()->is_dictionary()) return gather(text.pool()->hashes(), text.elements<uint32_t>());
  Buffer<uint64_t> hashes(text.size());
  for (size_t first = 0; first < text.size(); first += kPartRows) {
    Vector part = text.slice(first, std::min(kPartRows, text.size() - first));
    if (!text.pool()->is_ascii()) part = with_letter_case(part, LetterCase::Upper);
    const TextReader strings(part);
    // Scattered rows miss the cache, and this lets their misses overlap.
    for (size_t row = 0; row < part.size(); ++row) {
      __builtin_prefetch(strings[row].data());
      __builtin_prefetch(strings[row].data() + strings[row].size());
    }
    for (size_t row = 0; row < part.size(); ++row) {
      const std::string_view string = trim_trailing_blanks(strings[row]);
      uint64_t seen_bits = 0;
      hashes[first + row] = string.empty() ? 0 : hash_words(string, seen_bits);
    }
  }
  return hashes;
}

}  // namespace

uint64_t hash_text(std::string_view text) {
  text = trim_trailing_blanks(text);
  if (text.empty()) return 0;
  uint64_t seen_bits = 0;
  const uint64_t hash = hash_words(text, seen_bits);
  return (seen_bits & kHighBits) == 0 ? hash : hash_words(to_upper(text), seen_bits);
}

Buffer<uint64_t> hash_values(const Vector& values) {
  Buffer<uint64_t> hashes;
  if (values.is_text()) {
    hashes = hash_strings(values);
  } else {
    hashes = Buffer<uint64_t>(values.size());
    values.visit([&](const auto* numbers) { hash_numbers(numbers, hashes.data(), values.size()); });
  }
  if (values.may_have_nulls()) clear_nulls(values.nulls().data(), hashes.data(), values.size());
  return hashes;
}

Buffer<uint32_t> row_hashes(std::span<const Vector> key) {
  Buffer<uint64_t> sums = hash_values(key.front());
  for (const Vector& column : key.subspan(1)) {
    add_hashes(hash_values(column).data(), sums.data(), sums.size());
  }
  Buffer<uint32_t> hashes(sums.size());
  top_halves(sums.data(), hashes.data(), sums.size());
  return hashes;
}

Vector hashes_as_numbers(const Buffer<uint32_t>& hashes) {
  Buffer<int64_t> numbers(hashes.size());
  std::copy(hashes.begin(), hashes.end(), numbers.begin());
  return Vector(numbers, {0, UINT32_MAX});
}

}  // namespace ampsim
