#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <span>

#include "core/buffer.hpp"

namespace ampsim::amp {

// Sorts words that have a digit at the top and a row number at the bottom.
class EntrySorter {
 public:
  explicit EntrySorter(int row_bits) : row_bits_(row_bits) {}

  // Entries with equal digits must come in the order of their rows.
  void sort(std::span<uint64_t> entries);

 private:
  int sort_by_leading_bits(std::span<uint64_t> entries);

  int row_bits_;
  Buffer<uint64_t> spare_;
  hwy::Sorter quicksort_;
};

}  // namespace ampsim::amp
