#include "amp/operators/keys/runs.hpp"
#include "amp/operators/keys/word_index.hpp"
#include "amp/operators/rows.hpp"

namespace ampsim::amp {
namespace {

// In an array no larger than this, a look-up costs less than finding runs does.
constexpr uint64_t kCachedEntries = 1 << 18;

class DirectIndex final : public WordIndex {
 public:
  // The entry past the domain stays empty and answers for every word outside it.
  explicit DirectIndex(uint64_t domain) : domain_(domain), entries_(domain + 1, kNoRow) {}

  Insertion insert(const Words& words) override {
    if (domain_ <= kCachedEntries) return insert_each(words);
    return insert_by_runs(words, [this](const Words& firsts) { return insert_each(firsts); });
  }

  Matches find(const Words& words) override { return Matches::of_all_rows(look_up(words)); }

 private:
  Insertion insert_each(const Words& words) {
    // Reading first lets cache misses overlap, and is all there is to do once the keys are known.
    Insertion insertion{look_up(words), {}};
    insertion.new_rows = positions_of(insertion.ids, kNoRow);
    uint32_t* __restrict entries = entries_.data();
    uint32_t* __restrict ids = insertion.ids.data();
    uint32_t* new_rows = insertion.new_rows.data();
    uint32_t size = size_;
    for (const uint32_t row : insertion.new_rows) {
      uint32_t& entry = entries[words[row]];
      const bool is_new = entry == kNoRow;
      ids[row] = entry = std::min(entry, size);
      new_rows[size - size_] = row;
      size += is_new;
    }
    insertion.new_rows.shrink(size - size_);
    size_ = size;
    return insertion;
  }

  Selection look_up(const Words& words) const {
    const size_t count = words.size();
    const uint64_t domain = domain_;
    Selection ids(count);
    uint32_t* __restrict id = ids.data();
#pragma GCC unroll 8
    for (size_t row = 0; row < count; ++row) id[row] = entries_[std::min(words[row], domain)];
    return ids;
  }

  uint64_t domain_;
  Buffer<uint32_t> entries_;
  uint32_t size_ = 0;
};

}  // namespace

WordIndexPointer make_direct_index(uint64_t domain) {
  return std::make_unique<DirectIndex>(domain);
}

}  // namespace ampsim::amp
