#pragma once

#include <vector>

#include "core/vector.hpp"

namespace ampsim::amp {

// Collects one text column of a segment. While they are few, equal strings are stored once as they
// arrive. With more, a sample tells at the end whether to look for them. A NULL's entry is empty.
class TextColumnBuilder {
 public:
  void append(const Vector& text);

  // If the result's pool is a dictionary, its entries are distinct and in byte order. Leaves the
  // builder empty.
  Vector finish();

 private:
  static constexpr uint32_t kNoCode = UINT32_MAX;
  static constexpr size_t kCachedEntries = 4096;

  struct Slot {
    uint64_t hash = 0;
    uint32_t length = 0;
    uint32_t code = kNoCode;
  };

  void drop_repeated_entries(Selection& codes);
  uint32_t code_of(std::string_view text);
  uint32_t add_distinct(Slot& slot, uint64_t hash, std::string_view text);
  Slot& free_slot(uint64_t hash);
  size_t first_slot(uint64_t hash) const { return (hash >> 32) & (slots_.size() - 1); }
  size_t next_slot(size_t index) const { return (index + 1) & (slots_.size() - 1); }

  TextPoolBuilder pool_;
  GrowingBuffer<uint32_t> codes_;
  GrowingBuffer<uint8_t> nulls_;
  Buffer<Slot> slots_ = Buffer<Slot>(32, Slot());  // Empty once the dictionary is given up.
  size_t most_entries_ = kCachedEntries;

  // The codes here of the latest input dictionary's entries, once a row has needed them.
  TextPoolPointer translated_pool_;
  std::vector<uint32_t> translation_;
};

// A pool whose entry i is row i.
TextPoolPointer in_row_order(const Vector& text);

}  // namespace ampsim::amp
