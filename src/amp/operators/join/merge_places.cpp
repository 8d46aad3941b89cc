#include "amp/operators/join/merge_places.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "amp/operators/rows.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

using Hashes = std::span<const uint32_t>;

AMPSIM_KERNEL bool all_rise(const uint32_t* hashes, size_t count) {
  uint32_t falls = 0;
  for (size_t index = 1; index < count; ++index) falls |= hashes[index] < hashes[index - 1];
  return falls == 0;
}

// Which side moves on is a matter of chance, so a step has no branch on it.
struct Walk {
  size_t left = 0;
  size_t right = 0;

  void step(const uint32_t* probe, const uint32_t* build, uint32_t* matches) {
    const uint32_t wanted = probe[left];
    const uint32_t found = build[right];
    matches[left] = static_cast<uint32_t>(right) | -uint32_t{wanted < found};
    left += wanted <= found;
    right += found <= wanted;
  }
};

// Each step waits for the one before it, so several stretches are walked side by side. The build
// side has the hashes from `build_first` to `build_end`.
void match_hashes(Hashes probe, const uint32_t* build, size_t build_first, size_t build_end,
                  uint32_t* matches) {
  constexpr size_t kWalks = 4;
  constexpr size_t kFewestSharedSteps = 4;
  // No walk then runs off the build side.
  const size_t count = build_first == build_end
                           ? 0
                           : std::ranges::upper_bound(probe, build[build_end - 1]) - probe.begin();
  std::fill(matches + count, matches + probe.size(), kNoRow);
  if (count == 0) return;
  const auto end_of = [&](size_t walk) { return count * (walk + 1) / kWalks; };
  std::array<Walk, kWalks> walks;
  for (size_t walk = 0; walk < kWalks; ++walk) {
    const size_t left = count * walk / kWalks;
    const uint32_t* right = std::lower_bound(build + build_first, build + build_end, probe[left]);
    walks[walk] = {left, static_cast<size_t>(right - build)};
  }
  for (;;) {
    size_t steps = SIZE_MAX;
    for (size_t walk = 0; walk < kWalks; ++walk) {
      steps = std::min(steps, end_of(walk) - walks[walk].left);
    }
    if (steps < kFewestSharedSteps) break;
    for (; steps > 0; --steps) {
      for (Walk& walk : walks) walk.step(probe.data(), build, matches);
    }
  }
  for (size_t walk = 0; walk < kWalks; ++walk) {
    while (walks[walk].left < end_of(walk)) walks[walk].step(probe.data(), build, matches);
  }
}

}  // namespace

MergePlaces MergePlaces::slice(size_t first, size_t count) const {
  return {hashes.slice(first, count),
          partitions.empty() ? partitions : partitions.slice(first, count)};
}

size_t MergePlaces::rising_count() const {
  if (partitions.empty() && all_rise(hashes.data(), size())) return size();
  size_t count = 1;
  while (count < size() && (*this)[count - 1] < (*this)[count]) ++count;
  return count;
}

size_t MergePlaces::count_up_to(MergePlace last) const {
  const auto is_within = [&](const uint32_t& hash) {
    return (*this)[&hash - hashes.data()] <= last;
  };
  return std::partition_point(hashes.begin(), hashes.end(), is_within) - hashes.begin();
}

void match_places(const MergePlaces& probe, const MergePlaces& build, uint32_t* matches) {
  const Hashes hashes(probe.hashes.data(), probe.size());
  if (probe.partitions.empty()) {
    return match_hashes(hashes, build.hashes.data(), 0, build.size(), matches);
  }
  const int64_t* const wanted = probe.partitions.data();
  const int64_t* const held = build.partitions.data();
  for (size_t first = 0, end = 0; first < probe.size(); first = end) {
    while (end < probe.size() && wanted[end] == wanted[first]) ++end;
    const auto [build_first, build_end] =
        std::equal_range(held, held + build.size(), wanted[first]);
    match_hashes(hashes.subspan(first, end - first), build.hashes.data(), build_first - held,
                 build_end - held, matches + first);
  }
}

}  // namespace ampsim::amp
