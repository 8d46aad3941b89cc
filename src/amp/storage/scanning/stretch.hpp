#pragma once

#include "amp/storage/segments/segment_reader.hpp"

namespace ampsim::amp {

// Rows of one segment that a scan has yet to read, in stored order.
struct Stretch {
  size_t segment = 0;
  int64_t partition = 0;
  RowSpan span;
  // The live rows that a lookup found. If there are any, `span` counts in this list.
  Selection found;

  bool is_adjacent() const { return found.empty(); }

  // Splits off the first `count` rows.
  Stretch take(size_t count) {
    Stretch front = *this;
    span.first = front.span.end = span.first + count;
    return front;
  }
};

}  // namespace ampsim::amp
