#include "amp/storage/writing/radix_sort.hpp"

#include <array>
#include <numeric>

namespace ampsim::amp {
namespace {

constexpr int kDigitBits = 11;
constexpr size_t kDigitValues = size_t{1} << kDigitBits;
// Fewer items than this do not repay clearing the counters.
constexpr size_t kFewestForRadix = 512;

// Orders items by their upper 32 bits. Their lower 32 bits must ascend.
void sort_items(Buffer<uint64_t>& items) {
  if (items.size() < kFewestForRadix) return std::sort(items.begin(), items.end());
  Buffer<uint64_t> moved(items.size());
  for (int shift = 32; shift < 64; shift += kDigitBits) {
    const auto digit = [shift](uint64_t item) { return (item >> shift) % kDigitValues; };
    std::array<uint32_t, kDigitValues> next{};
    for (const uint64_t item : items) ++next[digit(item)];
    if (next[digit(items[0])] == items.size()) continue;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const uint64_t item : items) moved[next[digit(item)]++] = item;
    std::swap(items, moved);
  }
}

}  // namespace

Selection sorted_positions(const Buffer<uint32_t>& keys) {
  const size_t count = keys.size();
  Buffer<uint64_t> items(count);
  for (size_t position = 0; position < count; ++position) {
    items[position] = uint64_t{keys[position]} << 32 | position;
  }
  sort_items(items);
  Selection positions(count);
  std::copy(items.begin(), items.end(), positions.begin());
  return positions;
}

}  // namespace ampsim::amp
