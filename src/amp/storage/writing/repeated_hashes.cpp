#include "amp/storage/writing/repeated_hashes.hpp"

namespace ampsim::amp {
namespace {

constexpr uint64_t kBitsPerStoredRow = 32;
constexpr uint64_t kMostHashBits = uint64_t{1} << 30;

Buffer<uint32_t> stored_hashes(const SegmentReader& segment, const Selection& rows) {
  GrowingBuffer<uint32_t> hashes;
  segment.file().append_hashes(rows, hashes);
  return hashes.finish();
}

}  // namespace

RepeatedHashes::RepeatedHashes(std::span<const SegmentReader> segments, uint32_t amp_count)
    : amp_count_(amp_count) {
  for (const SegmentReader& segment : segments) {
    bit_count_ = std::min(bit_count_ + kBitsPerStoredRow * segment.file().rows(), kMostHashBits);
  }
  Buffer<uint8_t> seen(bit_count_ / 8, 0);
  repeated_ = Buffer<uint8_t>(seen.size(), 0);
  for (const SegmentReader& segment : segments) {
    for (const uint32_t hash :
         stored_hashes(segment, segment.live_rows({0, segment.file().rows()}))) {
      const uint64_t bit = bit_of(hash);
      const auto mask = static_cast<uint8_t>(1U << (bit % 8));
      repeated_[bit / 8] |= seen[bit / 8] & mask;
      seen[bit / 8] |= mask;
    }
  }
}

Flags RepeatedHashes::among(const SegmentReader& segment, const Selection& rows) const {
  const Buffer<uint32_t> hashes = stored_hashes(segment, rows);
  Flags flags(rows.size());
  std::transform(hashes.begin(), hashes.end(), flags.begin(), [this](uint32_t hash) {
    return repeated_[bit_of(hash) / 8] >> (bit_of(hash) % 8) & 1;
  });
  return flags;
}

}  // namespace ampsim::amp
