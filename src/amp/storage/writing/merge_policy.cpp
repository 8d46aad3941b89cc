#include "amp/storage/writing/merge_policy.hpp"

#include <array>

#include "amp/storage/writing/segment_limits.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kSegmentsPerMerge = 4;
// The lowest tier ends at 1,024 rows: below that, a file costs more than the rows in it.
constexpr size_t kTiers = 5;

// Counts down from the largest segments that are still merged, four of which fit one segment.
// Those that are larger get kTiers.
size_t tier_of(const plans::Segment& segment) {
  size_t tier = kTiers;
  for (uint64_t share = kSegmentsPerMerge; tier > 0; share *= kSegmentsPerMerge, --tier) {
    if (segment.rows * share >= kSegmentRows) break;
    if (segment.counted_bytes * share >= kSegmentCountedBytes) break;
  }
  return tier;
}

}  // namespace

std::vector<size_t> segments_to_merge(std::span<const plans::Segment> segments) {
  std::array<std::vector<size_t>, kTiers> tiers;
  for (size_t position = 0; position < segments.size(); ++position) {
    const size_t tier = tier_of(segments[position]);
    if (tier == kTiers) continue;
    tiers[tier].push_back(position);
    if (tiers[tier].size() == kSegmentsPerMerge) return tiers[tier];
  }
  return {};
}

}  // namespace ampsim::amp
