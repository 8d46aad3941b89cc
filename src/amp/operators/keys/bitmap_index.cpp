#include <bit>

#include "amp/operators/keys/word_index.hpp"
#include "amp/operators/rows.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

constexpr uint64_t kBlockBits = 64;

AMPSIM_KERNEL void set_bits(const uint64_t* words, size_t count, uint64_t* __restrict blocks) {
  for (size_t row = 0; row < count; ++row) {
    blocks[words[row] / kBlockBits] |= uint64_t{1} << (words[row] % kBlockBits);
  }
}

AMPSIM_KERNEL uint32_t count_bits(const uint64_t* blocks, size_t count,
                                  uint32_t* __restrict bits_before) {
  uint32_t total = 0;
  for (size_t block = 0; block < count; ++block) {
    bits_before[block] = total;
    total += std::popcount(blocks[block]);
  }
  return total;
}

AMPSIM_KERNEL size_t test_bits(const uint64_t* words, size_t count, const uint64_t* blocks,
                               uint64_t domain, uint32_t* __restrict rows) {
  size_t found = 0;
#pragma GCC unroll 4
  for (size_t row = 0; row < count; ++row) {
    const uint64_t word = std::min(words[row], domain);
    rows[found] = static_cast<uint32_t>(row);
    found += (blocks[word / kBlockBits] >> (word % kBlockBits)) & 1;
  }
  return found;
}

AMPSIM_KERNEL void rank_bits(const uint64_t* words, size_t count, const uint64_t* blocks,
                             const uint32_t* bits_before, uint32_t* __restrict ranks) {
  for (size_t row = 0; row < count; ++row) {
    const uint64_t block = words[row] / kBlockBits;
    const uint64_t lower_bits = (uint64_t{1} << (words[row] % kBlockBits)) - 1;
    ranks[row] = bits_before[block] + std::popcount(blocks[block] & lower_bits);
  }
}

// A word's id is the number of set bits before its own.
class BitmapIndex final : public WordIndex {
 public:
  // The bit past the domain stays clear and answers for every word outside it.
  explicit BitmapIndex(uint64_t domain)
      : domain_(domain), blocks_(domain / kBlockBits + 1, 0), bits_before_(blocks_.size()) {}

  Insertion insert(const Words& words) override {
    set_bits(words.data(), words.size(), blocks_.data());
    const uint32_t size = count_bits(blocks_.data(), blocks_.size(), bits_before_.data());
    Insertion insertion{ranks_of(words), Selection(size)};
    for (size_t row = words.size(); row-- > 0;) {
      insertion.new_rows[insertion.ids[row]] = static_cast<uint32_t>(row);
    }
    return insertion;
  }

  Matches find(const Words& words) override {
    Selection rows(words.size());
    rows.shrink(test_bits(words.data(), words.size(), blocks_.data(), domain_, rows.data()));
    return {rows, ranks_of(keep_rows(words, rows))};
  }

 private:
  Selection ranks_of(const Words& words) const {
    Selection ranks(words.size());
    rank_bits(words.data(), words.size(), blocks_.data(), bits_before_.data(), ranks.data());
    return ranks;
  }

  uint64_t domain_;
  Buffer<uint64_t> blocks_;
  Buffer<uint32_t> bits_before_;
};

}  // namespace

WordIndexPointer make_bitmap_index(uint64_t domain) {
  return std::make_unique<BitmapIndex>(domain);
}

}  // namespace ampsim::amp
