#pragma once

#include <optional>
#include <span>
#include <vector>

#include "amp/operators/keys/word_index.hpp"
#include "core/vector.hpp"

namespace ampsim::amp {

// Lays integer columns side by side in a word. A column's field holds 0 for NULL, and otherwise
// counts from 1 at the start of the column's range.
class KeyPacking {
 public:
  // The word of a key that lies outside the ranges. No other key has it.
  static constexpr uint64_t kOutside = UINT64_MAX;

  // Nothing if the ranges do not fit a word.
  static std::optional<KeyPacking> of_ranges(std::span<const Range> ranges);

  // With the word's unused bits shared out, so that few later keys fall outside.
  KeyPacking widened() const;

  // Every word but kOutside is below this.
  uint64_t domain() const { return domain_; }
  // For a single column, a word plus this is the value.
  uint64_t word_offset() const { return static_cast<uint64_t>(ranges_.front().min) - 1; }

  bool covers(std::span<const Vector> columns) const;
  Words pack(std::span<const Vector> columns) const;

 private:
  std::vector<Range> ranges_;
  std::vector<int> shifts_;
  uint64_t domain_ = 0;
};

inline uint64_t span_of(Range range) {
  return static_cast<uint64_t>(range.max) - static_cast<uint64_t>(range.min);
}

// With `margin` more on either side, as far as a word can hold it.
Range with_margin(Range range, uint64_t margin);

}  // namespace ampsim::amp
