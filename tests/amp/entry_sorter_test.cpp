#include "amp/operators/sort/entry_sorter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace ampsim::amp {
namespace {

// Sizes on each side of where the method changes, and digits that are few, even or bunched.
TEST(EntrySorter, SortsAnyNumberAndSpreadOfDigits) {
  constexpr int kRowBits = 20;
  std::mt19937_64 random(1);
  for (const size_t count : {5, 64, 100, 2051, 70'003}) {
    for (const int digit_bits : {1, 9, 20, 64 - kRowBits}) {
      for (const bool is_bunched : {false, true}) {
        std::vector<uint64_t> entries(count);
        for (size_t row = 0; row < count; ++row) {
          const uint64_t digit = random() >> (64 - digit_bits);
          entries[row] = digit >> (is_bunched ? random() % digit_bits : 0) << kRowBits | row;
        }
        std::vector<uint64_t> expected = entries;
        std::sort(expected.begin(), expected.end());
        for (const auto digits : {EntrySorter::Digits::Any, EntrySorter::Digits::Hashes}) {
          std::vector<uint64_t> sorted = entries;
          EntrySorter(kRowBits, digits).sort(sorted);
          ASSERT_TRUE(sorted == expected) << count << " of " << digit_bits << " bits";
        }
      }
    }
  }
}

}  // namespace
}  // namespace ampsim::amp
