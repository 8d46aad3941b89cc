#include "amp/operators/sort/entry_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "amp/counting_sort.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kMostRankedEntries = 64;
// So many entries are sorted by two counting passes, which leave few of them tied. Fewer would not
// repay the counters and more would outgrow the cache, so those are first split into parts.
constexpr size_t kFewestCountedEntries = 1024;
constexpr size_t kMostCountedEntries = 1 << 16;
constexpr size_t kEntriesOfRankedPart = 16;
constexpr size_t kEntriesOfCountedPart = 1 << 14;
constexpr size_t kEntriesOfCacheLine = 8;
constexpr int kMostBitsOfPass = 12;
constexpr int kSurplusBits = 6;

// An entry's place is the number of smaller ones. That takes no branch, and vectorises.
AMPSIM_KERNEL void sort_by_rank(uint64_t* entries, size_t count) {
  constexpr size_t kStride = 8;
  constexpr uint64_t kSignBit = uint64_t{1} << 63;
  std::array<int64_t, kMostRankedEntries + kStride> copies;
  for (size_t index = 0; index < count; ++index) {
    copies[index] = static_cast<int64_t>(entries[index] ^ kSignBit);
  }
  std::fill_n(&copies[count], kStride, 0);
  for (size_t first = 0; first < count; first += kStride) {
    std::array<int64_t, kStride> places{};
    for (size_t other = 0; other < count; ++other) {
#pragma GCC unroll 1
      for (size_t lane = 0; lane < kStride; ++lane)
        places[lane] += copies[other] < copies[first + lane];
    }
    for (size_t lane = 0; lane < std::min(kStride, count - first); ++lane) {
      entries[places[lane]] = static_cast<uint64_t>(copies[first + lane]) ^ kSignBit;
    }
  }
}

AMPSIM_KERNEL uint64_t varying_bits(const uint64_t* entries, size_t count) {
  uint64_t varying = 0;
  for (size_t index = 0; index < count; ++index) varying |= entries[index] ^ entries[0];
  return varying;
}

Buffer<uint32_t> sort_by_bits(std::span<const uint64_t> entries, int lowest_bit, int bits,
                              uint64_t* sorted) {
  const uint64_t mask = (uint64_t{1} << bits) - 1;
  return counting_sort(
      entries.size(), mask + 1, [=](size_t index) { return entries[index] >> lowest_bit & mask; },
      [=](size_t index, uint32_t position) {
        sorted[position] = entries[index];
        __builtin_prefetch(sorted + position + kEntriesOfCacheLine, 1);
      });
}

// By the lower half of the bits and then the upper. One reading counts for both.
void sort_in_two_passes(std::span<uint64_t> entries, int lowest_bit, int bits, uint64_t* spare) {
  struct Pass {
    int shift;
    Buffer<uint32_t> counters;

    uint32_t& counter_of(uint64_t entry) {
      return counters[entry >> shift & (counters.size() - 1)];
    }
    void run(std::span<const uint64_t> unsorted, uint64_t* __restrict sorted) {
      std::exclusive_scan(counters.begin(), counters.end(), counters.begin(), 0U);
#pragma GCC unroll 4
      for (const uint64_t entry : unsorted) sorted[counter_of(entry)++] = entry;
    }
  };
  Pass lower{lowest_bit, {size_t{1} << (bits / 2), 0}};
  Pass upper{lowest_bit + bits / 2, {size_t{1} << (bits - bits / 2), 0}};
#pragma GCC unroll 4
  for (const uint64_t entry : entries) {
    ++lower.counter_of(entry);
    ++upper.counter_of(entry);
  }
  lower.run(entries, spare);
  upper.run({spare, entries.size()}, entries.data());
}

int bits_for(size_t count) {
  return static_cast<int>(std::bit_width(count));
}

}  // namespace

void EntrySorter::sort(std::span<uint64_t> entries) {
  const auto descent = std::is_sorted_until(entries.begin(), entries.end());
  if (descent == entries.end()) return;
  const size_t count = entries.size();
  if (count <= kMostRankedEntries) return sort_by_rank(entries.data(), count);
  if (std::is_sorted(descent, entries.end())) {
    return std::inplace_merge(entries.begin(), descent, entries.end());
  }
  const uint64_t varying = varying_bits(entries.data(), count) >> row_bits_ << row_bits_;
  const int top = bits_for(varying);
  const int width = top - std::countr_zero(varying);
  const bool is_wide = width > 2 * kMostBitsOfPass;
  if (is_wide && digits_ == Digits::Any && count >= kFewestCountedEntries) {
    return quicksort_(entries.data(), count, hwy::SortAscending());
  }
  if (spare_.size() < count) spare_ = Buffer<uint64_t>(count);
  if (width <= std::min(kMostBitsOfPass, bits_for(count))) {
    sort_by_bits(entries, top - width, width, spare_.data());
    std::copy_n(spare_.data(), count, entries.begin());
    return;
  }
  if (count < kFewestCountedEntries) {
    return split(entries, top, bits_for(count / kEntriesOfRankedPart));
  }
  if (count > kMostCountedEntries && is_wide) {
    return split(entries, top, std::min(bits_for(count / kEntriesOfCountedPart), kMostBitsOfPass));
  }
  const int bits = std::min({width, bits_for(count) + kSurplusBits, 2 * kMostBitsOfPass});
  sort_in_two_passes(entries, top - bits, bits, spare_.data());
  if (bits < width) sort_ties(entries, top - bits);
}

void EntrySorter::split(std::span<uint64_t> entries, int top, int bits) {
  const Buffer<uint32_t> starts = sort_by_bits(entries, top - bits, bits, spare_.data());
  // A part is sorted while it is in the cache. That overwrites only spare entries before its end.
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    const std::span part = entries.subspan(starts[index], starts[index + 1] - starts[index]);
    std::copy_n(spare_.data() + starts[index], part.size(), part.begin());
    sort(part);
  }
}

void EntrySorter::sort_ties(std::span<uint64_t> entries, int unsorted_bits) {
  for (auto end = entries.begin();;) {
    const auto descent = std::is_sorted_until(end, entries.end());
    if (descent == entries.end()) return;
    const auto differs = [&](uint64_t entry) { return (entry ^ *descent) >> unsorted_bits != 0; };
    auto start = descent;
    while (start != end && !differs(start[-1])) --start;
    end = std::find_if(descent, entries.end(), differs);
    sort({start, end});
  }
}

}  // namespace ampsim::amp
