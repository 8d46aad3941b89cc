#pragma once

#include "core/selection.hpp"

namespace ampsim::amp {

// Where a row stands in a merge join's order: its partition number, then its row hash.
using MergePlace = Int128;
inline constexpr MergePlace kFirstPlace = MergePlace{INT64_MIN} << 64;

// Places of which no two neighbours are equal.
struct MergePlaces {
  Buffer<uint32_t> hashes;
  Buffer<int64_t> partitions;  // Empty if the join has none.

  size_t size() const { return hashes.size(); }
  MergePlace operator[](size_t index) const {
    return MergePlace{partitions.empty() ? 0 : partitions[index]} << 64 | hashes[index];
  }
  MergePlace back() const { return (*this)[size() - 1]; }
  MergePlaces slice(size_t first, size_t count) const;

  // How many places rise from the first on.
  size_t rising_count() const;
  // Of rising places.
  size_t count_up_to(MergePlace last) const;
};

// For each of the probe's places, the index of the same place in the build's, or kNoRow. Both rise.
void match_places(const MergePlaces& probe, const MergePlaces& build, uint32_t* matches);

}  // namespace ampsim::amp
