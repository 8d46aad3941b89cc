#include "amp/operators/sort/entry_sorter.hpp"

#include <algorithm>
#include <bit>

#include "amp/counting_sort.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

// Below this, starting the vectorised quicksort costs more than it saves.
constexpr size_t kFewEntries = 12;
// From this many on, two counting passes beat it.
constexpr size_t kFewestCountedEntries = 512;
// More than this outgrow the cache, and are first split into parts of about the second size.
constexpr size_t kMostCachedEntries = 1 << 18;
constexpr size_t kEntriesOfPart = 1 << 14;
constexpr int kMostBitsOfPass = 12;
// Sorting by this many bits more than it takes to number the entries leaves few of them tied.
constexpr int kSurplusBits = 6;

AMPSIM_KERNEL uint64_t varying_bits(const uint64_t* entries, size_t count) {
  uint64_t varying = 0;
  for (size_t index = 0; index < count; ++index) varying |= entries[index] ^ entries[0];
  return varying;
}

void sort_by_bits(std::span<const uint64_t> entries, int lowest_bit, int bits, uint64_t* sorted) {
  const uint64_t mask = (uint64_t{1} << bits) - 1;
  counting_sort(
      entries.size(), mask + 1, [=](size_t index) { return entries[index] >> lowest_bit & mask; },
      [=](size_t index, uint32_t position) { sorted[position] = entries[index]; });
}

}  // namespace

void EntrySorter::sort(std::span<uint64_t> entries) {
  const auto first = entries.begin();
  const auto last = entries.end();
  auto descent = std::is_sorted_until(first, last);
  if (descent == last) return;
  if (entries.size() <= kFewEntries) return std::sort(first, last);
  if (std::is_sorted(descent, last)) return std::inplace_merge(first, descent, last);
  const int unsorted_bits = sort_by_leading_bits(entries);
  if (unsorted_bits == 0) return;
  for (auto end = first; (descent = std::is_sorted_until(end, last)) != last;) {
    const auto differs = [&](uint64_t entry) { return (entry ^ *descent) >> unsorted_bits != 0; };
    auto start = descent;
    while (start != first && !differs(start[-1])) --start;
    end = std::find_if(descent, last, differs);
    sort({start, end});
  }
}

// Returns how many low bits it has passed over, or 0 if the entries are in order.
int EntrySorter::sort_by_leading_bits(std::span<uint64_t> entries) {
  const size_t count = entries.size();
  const uint64_t varying =
      count < kFewestCountedEntries ? 0 : varying_bits(entries.data(), count) >> row_bits_;
  const int top = static_cast<int>(std::bit_width(varying)) + row_bits_;
  const int all_bits = top - row_bits_ - std::countr_zero(varying);
  if (varying == 0) {
    quicksort_(entries.data(), count, hwy::SortAscending());
    return 0;
  }
  const bool splits = count > kMostCachedEntries && all_bits > 2 * kMostBitsOfPass;
  const auto wanted = static_cast<int>(splits ? std::bit_width(count / kEntriesOfPart)
                                              : std::bit_width(count) + kSurplusBits);
  const int bits = std::min({all_bits, wanted, 2 * kMostBitsOfPass});
  if (spare_.size() < count) spare_ = Buffer<uint64_t>(count);
  const int lower_bits = bits <= kMostBitsOfPass ? bits : bits / 2;
  sort_by_bits(entries, top - bits, lower_bits, spare_.data());
  if (lower_bits == bits) {
    std::copy_n(spare_.data(), count, entries.begin());
  } else {
    sort_by_bits({spare_.data(), count}, top - bits + lower_bits, bits - lower_bits,
                 entries.data());
  }
  return bits == all_bits ? 0 : top - bits;
}

}  // namespace ampsim::amp
