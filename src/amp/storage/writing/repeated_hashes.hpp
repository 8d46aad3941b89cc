#pragma once

#include "amp/storage/segments/segment_reader.hpp"

namespace ampsim::amp {

// Knows which of an AMP's stored rows may have the row hash of another. Only those can be made
// duplicate rows by an update. It errs for about one row in thirty.
class RepeatedHashes {
 public:
  RepeatedHashes(std::span<const SegmentReader> segments, uint32_t amp_count);

  Flags among(const SegmentReader& segment, const Selection& rows) const;

 private:
  // In the order of the hashes, so that a segment walks the bits from front to back.
  uint64_t bit_of(uint32_t hash) const { return uint64_t{hash * amp_count_} * bit_count_ >> 32; }

  uint32_t amp_count_;
  uint64_t bit_count_ = 0;
  Buffer<uint8_t> repeated_;
};

}  // namespace ampsim::amp
