#pragma once

#include <map>

#include "amp/operator.hpp"
#include "amp/storage/segments/touched_blocks.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// The rows that a statement deletes from one segment, or updates there, which must outlive this.
class SegmentDeletion {
 public:
  explicit SegmentDeletion(const SegmentReader& segment)
      : segment_(segment), marked_bits_((stored_rows() + 7) / 8, 0) {}

  size_t stored_rows() const { return segment_.file().rows(); }

  // Returns false if this statement has marked the row before.
  bool mark(size_t row) {
    const uint8_t before = marked_bits_[row / 8];
    marked_bits_[row / 8] |= 1U << (row % 8);
    return marked_bits_[row / 8] != before;
  }

  // For an update: the parts of its spool that name this segment's rows.
  std::vector<Batch>& updates() { return updates_; }

  // Both take in earlier statements' deletions.
  Buffer<uint8_t> deleted_bits() const;
  Buffer<PartitionTotals> live_partitions() const;

  // Needs a primary index.
  void touch_blocks(TouchedBlocks& blocks) const;

 private:
  Selection marked_rows() const;

  const SegmentReader& segment_;
  Buffer<uint8_t> marked_bits_;
  std::vector<Batch> updates_;
};

// Reads all the row ids, which name live rows. The key is a position among the AMP's segments.
std::map<size_t, SegmentDeletion> collect_deletions(Operator& row_ids, uint32_t amp,
                                                    std::span<const SegmentReader> segments,
                                                    const plans::TableSink& table);

}  // namespace ampsim::amp
