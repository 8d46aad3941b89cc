#pragma once

#include "core/selection.hpp"

namespace ampsim::amp {

// A set of hashes that may wrongly claim about one stranger in a hundred. A hash touches one word,
// which its top bits choose.
class BloomFilter {
 public:
  explicit BloomFilter(size_t most_hashes);

  void add(const Buffer<uint64_t>& hashes);
  // The positions of the hashes that may have been added.
  Selection candidates(const Buffer<uint64_t>& hashes) const;

 private:
  Buffer<uint64_t> blocks_;
};

// Maps hashes evenly, and in their order, onto 0 to count - 1.
inline uint32_t position_of_hash(uint64_t hash, uint32_t count) {
  return static_cast<uint32_t>((hash >> 32) * count >> 32);
}

}  // namespace ampsim::amp
