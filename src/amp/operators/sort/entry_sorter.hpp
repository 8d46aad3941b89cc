#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <span>

#include "core/buffer.hpp"

namespace ampsim::amp {

// Sorts words that have a digit at the top and a row number at the bottom.
class EntrySorter {
 public:
  // Counting beats a quicksort on short digits and on hashes, but not on those of text or FLOAT,
  // whose bits say little each.
  enum class Digits : uint8_t { Any, Hashes };

  EntrySorter(int row_bits, Digits digits) : row_bits_(row_bits), digits_(digits) {}

  // Entries with equal digits must come in the order of their rows.
  void sort(std::span<uint64_t> entries);

 private:
  // Into parts by this many bits below bit `top`, above which the entries agree, and sorts each.
  void split(std::span<uint64_t> entries, int top, int bits);
  // Finishes entries that are in order but for their low bits.
  void sort_ties(std::span<uint64_t> entries, int unsorted_bits);

  int row_bits_;
  Digits digits_;
  Buffer<uint64_t> spare_;
  hwy::Sorter quicksort_;
};

}  // namespace ampsim::amp
