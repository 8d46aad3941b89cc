#include "amp/storage/scanning/merge_order.hpp"

namespace ampsim::amp {
namespace {

// Merges first..middle with middle..end. Which run comes next cannot be foreseen, so there is no
// branch on it. Each step then waits for the one before; working from both ends does two at once.
void merge_two_runs(const uint64_t* first, const uint64_t* middle, const uint64_t* end,
                    uint64_t* __restrict front) {
  const uint64_t* left = first;
  const uint64_t* left_end = middle;
  const uint64_t* right = middle;
  const uint64_t* right_end = end;
  uint64_t* back = front + (end - first);
  // For this many steps neither end can pass the end of a run.
  while (ptrdiff_t steps = std::min(left_end - left, right_end - right)) {
    for (; steps > 0; --steps) {
      const bool left_is_least = *left < *right;
      *front++ = std::min(*left, *right);
      left += static_cast<int>(left_is_least);
      right += static_cast<int>(!left_is_least);

      const bool left_is_greatest = left_end[-1] > right_end[-1];
      *--back = std::max(left_end[-1], right_end[-1]);
      left_end -= static_cast<int>(left_is_greatest);
      right_end -= static_cast<int>(!left_is_greatest);
    }
  }
  std::copy(right, right_end, std::copy(left, left_end, front));
}

}  // namespace

Selection merge_order(std::span<const uint32_t> hashes, std::vector<size_t> run_ends) {
  // With its position below it, no hash equals another.
  Buffer<uint64_t> items(hashes.size());
  for (size_t position = 0; position < hashes.size(); ++position) {
    items[position] = uint64_t{hashes[position]} << 32 | position;
  }
  Buffer<uint64_t> merged(items.size());
  while (run_ends.size() > 1) {
    if (run_ends.size() % 2 == 1) run_ends.push_back(run_ends.back());
    const uint64_t* runs = items.data();
    for (size_t pair = 0, first = 0; pair < run_ends.size() / 2; ++pair) {
      const size_t end = run_ends[2 * pair + 1];
      merge_two_runs(runs + first, runs + run_ends[2 * pair], runs + end, merged.data() + first);
      run_ends[pair] = first = end;
    }
    run_ends.resize(run_ends.size() / 2);
    std::swap(items, merged);
  }
  Selection order(items.size());
  std::copy(items.begin(), items.end(), order.begin());
  return order;
}

}  // namespace ampsim::amp
