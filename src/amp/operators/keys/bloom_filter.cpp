#include "amp/operators/keys/bloom_filter.hpp"

#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kHashesPerBlock = 4;

// The low bits of a product are weak, and the top ones have chosen the block.
inline uint64_t pattern_of(uint64_t hash) {
  const auto bit = [hash](int shift) { return uint64_t{1} << ((hash >> shift) & 63); };
  return bit(16) | bit(22) | bit(28) | bit(34);
}

AMPSIM_KERNEL void set_patterns(const uint64_t* hashes, size_t count, uint64_t* __restrict blocks,
                                uint32_t block_count) {
  for (size_t row = 0; row < count; ++row) {
    blocks[position_of_hash(hashes[row], block_count)] |= pattern_of(hashes[row]);
  }
}

AMPSIM_KERNEL void locate_blocks(const uint64_t* hashes, size_t count, uint32_t block_count,
                                 uint32_t* __restrict positions) {
  for (size_t row = 0; row < count; ++row) {
    positions[row] = position_of_hash(hashes[row], block_count);
  }
}

AMPSIM_KERNEL void test_patterns(const uint64_t* hashes, const uint64_t* blocks, size_t count,
                                 uint8_t* __restrict present) {
  for (size_t row = 0; row < count; ++row) {
    present[row] = (pattern_of(hashes[row]) & ~blocks[row]) == 0;
  }
}

}  // namespace

BloomFilter::BloomFilter(size_t most_hashes) : blocks_(most_hashes / kHashesPerBlock + 16, 0) {}

void BloomFilter::add(const Buffer<uint64_t>& hashes) {
  set_patterns(hashes.data(), hashes.size(), blocks_.data(), static_cast<uint32_t>(blocks_.size()));
}

Selection BloomFilter::candidates(const Buffer<uint64_t>& hashes) const {
  const size_t count = hashes.size();
  Selection positions(count);
  locate_blocks(hashes.data(), count, static_cast<uint32_t>(blocks_.size()), positions.data());
  Flags present(count);
  test_patterns(hashes.data(), gather(blocks_.data(), positions).data(), count, present.data());
  return rows_with_flag(present.data(), count);
}

}  // namespace ampsim::amp
