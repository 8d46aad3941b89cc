#pragma once

#include <map>

#include "amp/operator.hpp"
#include "amp/storage/segments/segment_reader.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// The rows that a statement deletes from one segment.
class SegmentDeletion {
 public:
  explicit SegmentDeletion(SegmentReader segment);

  size_t stored_rows() const { return segment_.file().rows(); }

  // Returns false if this statement has marked the row before.
  bool mark(size_t row) {
    const uint8_t before = marked_bits_[row / 8];
    marked_bits_[row / 8] |= 1U << (row % 8);
    return marked_bits_[row / 8] != before;
  }

  // Both take in earlier statements' deletions.
  Buffer<uint8_t> deleted_bits() const;
  Buffer<PartitionTotals> live_partitions() const;

 private:
  SegmentReader segment_;
  Buffer<uint8_t> marked_bits_;
};

// Reads all the row ids. The key is a position among the table's segments on the folder's AMP.
std::map<size_t, SegmentDeletion> collect_deletions(Operator& row_ids, const AmpFolder& folder,
                                                    const plans::TableSink& table);

}  // namespace ampsim::amp
