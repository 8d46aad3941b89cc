#pragma once

#include <map>

#include "amp/storage/segments/segment_reader.hpp"

namespace ampsim::amp {

// Counts the distinct blocks in which a row store would hold the rows of some hashes. There a
// partition fills its blocks in hash order, and hashes are even, so a hash's place in the AMP's
// range is taken as its place in the partition.
class TouchedBlocks {
 public:
  // The segments must outlive this.
  TouchedBlocks(std::span<const SegmentReader> segments, uint32_t amp_count)
      : segments_(segments), amp_count_(amp_count) {}

  // A partition without live rows has no blocks to touch.
  void touch(int64_t partition, std::span<const uint32_t> hashes);

  uint64_t count() const { return count_; }

 private:
  uint64_t blocks_of(int64_t partition) const;

  std::span<const SegmentReader> segments_;
  uint32_t amp_count_;
  std::map<int64_t, std::vector<bool>> touched_;
  uint64_t count_ = 0;
};

}  // namespace ampsim::amp
