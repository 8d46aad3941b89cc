#include "amp/storage/segments/touched_blocks.hpp"

#include "core/counted_size.hpp"

namespace ampsim::amp {

void TouchedBlocks::touch(int64_t partition, std::span<const uint32_t> hashes) {
  const auto [entry, is_new] = touched_.try_emplace(partition);
  std::vector<bool>& touched = entry->second;
  if (is_new) touched.resize(blocks_of(partition));
  const uint64_t blocks = touched.size();
  if (blocks == 0) return;
  for (const uint32_t hash : hashes) {
    // The product overflows by the AMP's number, and what is left is the place in its range.
    const uint32_t place = hash * amp_count_;
    const uint64_t block = place * blocks >> 32;
    if (touched[block]) continue;
    touched[block] = true;
    ++count_;
  }
}

uint64_t TouchedBlocks::blocks_of(int64_t partition) const {
  uint64_t bytes = 0;
  for (const SegmentReader& segment : segments_) {
    const RowSpan found = segment.find_partitions({partition, partition});
    if (found.size() > 0) bytes += segment.live_partitions()[found.first].counted_bytes;
  }
  return counted_blocks(bytes);
}

}  // namespace ampsim::amp
