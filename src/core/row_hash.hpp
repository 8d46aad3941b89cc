#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/vector.hpp"

// Where rows live. These functions are part of the stored format: a change moves every row.
//
// Equal values hash equally, whatever their integer width, letter case or trailing blanks. NULL, 0
// and '' hash to 0, and the order of a key's columns does not count, as on Teradata.
namespace ampsim {

inline constexpr uint32_t kMaxAmps = 4096;
inline constexpr int kBucketBits = 20;

inline uint64_t hash_integer(int64_t value) {
  uint64_t mixed = static_cast<uint64_t>(value) * 0x9E3779B97F4A7C15ULL;
  mixed ^= mixed >> 32;
  return mixed * 0xD6E8FEB86659FD93ULL;
}

uint64_t hash_text(std::string_view text);

// 64 bits for each value.
Buffer<uint64_t> hash_values(const Vector& values);

// The top 32 bits of the sum of the key's hashes. `key` must not be empty.
Buffer<uint32_t> row_hashes(std::span<const Vector> key);

// Widened, because a Vector's elements are signed.
Vector hashes_as_numbers(const Buffer<uint32_t>& hashes);

inline uint32_t bucket_of(uint32_t row_hash) {
  return row_hash >> (32 - kBucketBits);
}

// The hash map: each AMP owns one run of buckets.
inline uint32_t amp_of_bucket(uint32_t bucket, uint32_t amp_count) {
  return (bucket * amp_count) >> kBucketBits;
}

inline uint32_t amp_of(uint32_t row_hash, uint32_t amp_count) {
  return amp_of_bucket(bucket_of(row_hash), amp_count);
}

}  // namespace ampsim
